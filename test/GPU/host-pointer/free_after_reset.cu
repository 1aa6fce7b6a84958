// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The host memory is released after the reset, as in old samples.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

int main() {
  int *p = (int *)calloc(1, sizeof(int));
  set<<<1, 1>>>(p, 7);
  const bool ok = *p == 7;
  cudaDeviceReset();
  free(p);
  const int status = !ok || cudaGetLastError() != cudaSuccess;
  puts(status ? "FAIL" : "PASS");
  return status;
}
