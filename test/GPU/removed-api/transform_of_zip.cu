// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// The base is an iterator of Thrust's over plain pointers.
#include <cstdio>
#include <cub/cub.cuh>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/iterator/zip_iterator.h>
struct Mul { __host__ __device__ int operator()(thrust::tuple<int, int> t) const { return thrust::get<0>(t) * thrust::get<1>(t); } };
typedef thrust::zip_iterator<thrust::tuple<int *, int *>> Zip;
static int run() {
  int h[4] = {1, 2, 3, 4}, *d; cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice);
  cub::TransformInputIterator<int, Mul, Zip> it(Zip(thrust::make_tuple(d, d)), Mul());
  return thrust::reduce(it, it + 4) != 30;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
