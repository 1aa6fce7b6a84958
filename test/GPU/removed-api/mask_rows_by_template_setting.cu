// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// The group size is a template argument that a build sets. Build with -DGROUP=16 too.
#include <cstdio>
#ifndef GROUP
#define GROUP 32
#endif
template <int G> static __global__ void k(int *o) { if (threadIdx.x / G == 0) o[threadIdx.x] = __ballot(1) & 1; __syncthreads(); }
int main() {
  int *o; cudaMallocManaged(&o, 256 * sizeof *o); cudaMemset(o, 0, 256 * sizeof *o); cudaDeviceSynchronize();
  k<GROUP><<<1, 64>>>(o);
  bool pass = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess && (o[0] == 1);
  puts(pass ? "PASS" : "FAIL"); return !pass;
}
