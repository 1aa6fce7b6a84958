// expect: fix cuda-removed-api
// flags: -std=c++17 --extended-lambda
// The removed header was the only one to declare namespace cub.
#include <cstdio>
#include <cub/iterator/counting_input_iterator.cuh>
using namespace cub;
__global__ void k(int *o) { CountingInputIterator<int> it(5); *o = it[2]; }
int main() {
  int *o; cudaMallocManaged(&o, 256 * sizeof *o); cudaMemset(o, 0, 256 * sizeof *o); cudaDeviceSynchronize();
  k<<<1, 1>>>(o);
  bool pass = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess && (*o == 7);
  puts(pass ? "PASS" : "FAIL"); return !pass;
}
