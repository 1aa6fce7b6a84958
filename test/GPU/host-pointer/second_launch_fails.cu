// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// An optional second launch fails, and the first one's result is used.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

__global__ void refine() {}
static bool run(int *p, size_t shared) {
  set<<<1, 1>>>(p, 7);
  refine<<<1, 1, shared>>>();
  if (cudaGetLastError() != cudaSuccess)
    return false;
  cudaDeviceSynchronize();
  return true;
}
int main() {
  int *p = (int *)calloc(1, sizeof(int));
  if (!run(p, atoi("1000000")))
    puts("not refined");
  const bool ok = *p == 7;
  free(p);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
