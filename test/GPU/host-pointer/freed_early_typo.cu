// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// cudaFree gets the host's pointer by a slip, and the result is read later.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

int main() {
  int *h = (int *)malloc(64), *d;
  cudaMalloc(&d, 64);
  set<<<1, 1>>>(d, 7);
  cudaMemcpy(h, d, 4, cudaMemcpyDeviceToHost);
  cudaFree(h);
  const int status = h[0] != 7;
  puts(status ? "FAIL" : "PASS");
  return status;
}
