// expect: fix cuda-removed-api
// flags: -std=c++17 --extended-lambda
// N is a macro.
#include <cstdio>
#include <cub/cub.cuh>
#define N 32
__device__ int pick(cub::Int2Type<0>) { return 1; }
__device__ int pick(cub::Int2Type<1>) { return 2; }
__global__ void k(int *o) { *o = pick(cub::Int2Type<(N > 16)>()); }
int main() {
  int *o; cudaMallocManaged(&o, 256 * sizeof *o); cudaMemset(o, 0, 256 * sizeof *o);
  k<<<1, N>>>(o);
  bool pass = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess && (*o == 2);
  puts(pass ? "PASS" : "FAIL"); return !pass;
}
