// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// The block has rows of 16 in another build. Build with -DSMALL too.
#include <cstdio>
static __global__ void k(int *o) { if (threadIdx.y == 0) o[threadIdx.x] = __ballot(1) & 1; __syncthreads(); }
int main() {
  int *o; cudaMallocManaged(&o, 256 * sizeof *o); cudaMemset(o, 0, 256 * sizeof *o); cudaDeviceSynchronize();
  #ifdef SMALL
  dim3 b(16, 4);
#else
  dim3 b(32, 4);
#endif
  k<<<1, b>>>(o);
  bool pass = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess && (o[0] == 1);
  puts(pass ? "PASS" : "FAIL"); return !pass;
}
