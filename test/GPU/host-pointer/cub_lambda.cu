// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// CUB launches a lambda that has captured the pointer.
#include <cstdio>
#include <cstdlib>
#include <cub/device/device_for.cuh>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

int main() {
  int *p = (int *)calloc(4, sizeof(int));
  set<<<1, 1>>>(p, 7);
  cudaDeviceSynchronize();
  cub::DeviceFor::Bulk(1, [=] __device__(int i) { slow(); p[i] += 1; });
  const bool ok = p[0] == 8;
  free(p);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
