// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// A macro stands for the new function.
#include <cstdio>

#if CUDA_VERSION < 9000
#define __shfl_xor_sync(m, v, l) __shfl_xor(v, l)
#endif
__global__ void k(int *o, int n) {
  int v = threadIdx.x, tid = threadIdx.x;
  v = __shfl_xor_sync(~0u, v, 1);
  v = __shfl_xor(v, 0, 16);
  o[tid] = v;
}
static int run() {
  int *o; cudaMallocManaged(&o, 1024);
  k<<<1, 64>>>(o, 4);
  cudaDeviceSynchronize();
  return !(o[0] == 1);
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
