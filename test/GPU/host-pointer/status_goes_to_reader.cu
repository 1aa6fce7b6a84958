// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The function that takes a transfer's status reads the memory.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}

__global__ void busy() { slow(); }
static bool is_clear(cudaError_t status, const int *p) { return status == cudaSuccess && *p == 0; }
int main() {
  int *p;
  cudaMalloc(&p, sizeof(int));
  *p = 7;
  busy<<<1, 1>>>();
  const bool ok = is_clear(cudaMemsetAsync(p, 0, sizeof(int)), p);
  cudaFree(p);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
