// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A wrapper returns what free returns.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

static void release(void *p) { return free(p); }
int main() {
  int *p = (int *)calloc(4, sizeof(int));
  set<<<1, 1>>>(p, 7);
  const bool ok = p[0] == 7;
  release(p);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
