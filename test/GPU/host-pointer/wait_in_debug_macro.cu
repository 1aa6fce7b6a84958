// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The check macro waits in debug builds only. Build with -DNDEBUG.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

#ifndef NDEBUG
#define CHECK_LAUNCH() cudaDeviceSynchronize()
#else
#define CHECK_LAUNCH() cudaGetLastError()
#endif
int main() {
  int *p = (int *)calloc(4, sizeof(int));
  set<<<1, 1>>>(p, 7);
  CHECK_LAUNCH();
  const bool ok = p[0] == 7;
  free(p);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
