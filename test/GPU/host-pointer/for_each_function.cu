// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// An algorithm hands each element to a function that keeps one.
#include <cstdio>
#include <cstdlib>
#include <algorithm>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

static int *slot;
static void pick(int &x) { if (!slot) slot = &x; }
int main() {
  int *p = (int *)calloc(4, sizeof(int));
  std::for_each(p, p + 4, pick);
  set<<<1, 1>>>(p, 7);
  const bool ok = *slot == 7;
  free(p);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
