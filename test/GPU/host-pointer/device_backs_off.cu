// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The program finds the largest chunk that fits the device.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

int main() {
  size_t available, total, bytes = size_t(1) << 38;
  cudaMemGetInfo(&available, &total);
  int *d = nullptr;
  while (cudaMalloc(&d, bytes) != cudaSuccess)
    bytes /= 2;
  cudaGetLastError();
  set<<<1, 1>>>(d, 7);
  const bool ok = d[0] == 7 && bytes <= total;
  cudaFree(d);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
