// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// The block is a class derived from dim3, with three arguments of its own.
#include <cstdio>
struct Block : dim3 { Block(int threads, int rows, int depth) : dim3(threads / rows, rows, depth) {} };
static __global__ void k(int *o) { if (threadIdx.y == 0) o[threadIdx.x] = __popc(__ballot(1)); __syncthreads(); }
int main() {
  int *o; cudaMallocManaged(&o, 256 * sizeof *o); cudaMemset(o, 0, 256 * sizeof *o); cudaDeviceSynchronize();
  Block b(64, 4, 1); k<<<1, b>>>(o);
  bool pass = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess && (o[1] == 16);
  puts(pass ? "PASS" : "FAIL"); return !pass;
}
