// expect: fix cuda-removed-api
// flags: -std=c++17 --extended-lambda
// A device lambda is the conversion, and the iterator is assigned.
#include <cstdio>
#include <cub/util_type.cuh>
#include <cub/iterator/transform_input_iterator.cuh>
__global__ void k(int *o) { int g = o[1]; auto f = [g](int x) { return x * g; }; cub::TransformInputIterator<int, decltype(f), int *> it(o, f); o[0] = (it + 1)[3]; }
int main() {
  int *o; cudaMallocManaged(&o, 256 * sizeof *o); cudaMemset(o, 0, 256 * sizeof *o); cudaDeviceSynchronize();
  o[1] = 2; o[4] = 21; k<<<1, 1>>>(o);
  bool pass = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess && (*o == 42);
  puts(pass ? "PASS" : "FAIL"); return !pass;
}
