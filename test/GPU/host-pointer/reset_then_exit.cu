// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The samples' ending: reset, then exit with the verdict.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

int main() {
  int *p = (int *)calloc(4, sizeof(int));
  set<<<1, 1>>>(p, 7);
  cudaDeviceSynchronize();
  cudaDeviceReset();
  exit(p[0] == 7 ? EXIT_SUCCESS : EXIT_FAILURE);
}
