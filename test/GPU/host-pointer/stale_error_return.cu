// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// An earlier error is still there when the launch is tested.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

int start(int *p) {
  set<<<1, 1>>>(p, 7);
  if (cudaGetLastError() != cudaSuccess) return 1;
  return 0;
}
int main() {
  int *p = (int *)calloc(1, 4);
  void *cache;
  if (cudaMalloc(&cache, size_t(1) << 46) != cudaSuccess) cache = nullptr;
  if (start(p)) puts("warning: CUDA reported an error");
  const bool ok = *p == 7;
  free(p);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
