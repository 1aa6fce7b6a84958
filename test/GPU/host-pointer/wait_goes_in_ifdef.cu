// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The first use is a debug print. Build with -DNDEBUG.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

int main() {
  int *p = (int *)calloc(4, sizeof(int));
  set<<<1, 1>>>(p, 7);
#ifndef NDEBUG
  printf("%d\n", p[0]);
#endif
  const bool ok = p[0] == 7;
  free(p);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
