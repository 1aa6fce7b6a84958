// expect: fix cuda-removed-api
// flags: -std=c++17 --extended-lambda
// The usual form: the base is a pointer to const.
#include <cstdio>
#include <cub/util_type.cuh>
#include <cub/iterator/transform_input_iterator.cuh>
struct Twice { __host__ __device__ int operator()(int x) const { return 2 * x; } };
__global__ void k(const int *in, int *o) { cub::TransformInputIterator<int, Twice, const int *> it(in, Twice()); o[0] = it[4]; }
int main() {
  int *o; cudaMallocManaged(&o, 256 * sizeof *o); cudaMemset(o, 0, 256 * sizeof *o); cudaDeviceSynchronize();
  o[4] = 21; k<<<1, 1>>>(o, o);
  bool pass = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess && (*o == 42);
  puts(pass ? "PASS" : "FAIL"); return !pass;
}
