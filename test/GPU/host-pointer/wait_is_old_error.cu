// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The status is tested with ||, and an older error is pending.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

int compute(int *p) {
  set<<<1, 1>>>(p, 7);
  if (cudaPeekAtLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess)
    fprintf(stderr, "warning: %s\n", cudaGetErrorString(cudaGetLastError()));
  return *p;
}
int main() {
  cudaDeviceEnablePeerAccess(1, 0);
  int *p = (int *)calloc(1, sizeof(int));
  const bool ok = compute(p) == 7;
  free(p);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
