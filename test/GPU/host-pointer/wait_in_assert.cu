// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The only wait is in an assert. Build with -DNDEBUG.
#include <cstdio>
#include <cstdlib>
#include <cassert>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

int main() {
  int *p = (int *)calloc(4, sizeof(int));
  set<<<1, 1>>>(p, 7);
  assert(cudaDeviceSynchronize() == cudaSuccess);
  const bool ok = p[0] == 7;
  free(p);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
