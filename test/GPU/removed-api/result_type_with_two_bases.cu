// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// An iterator converts the result of a functor with two bases.
#include <cstdio>
#include <thrust/device_vector.h>
#include <thrust/functional.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/reduce.h>
struct Limit { int limit = 1; };
struct Above : Limit, thrust::unary_function<int, int> { __host__ __device__ bool operator()(int x) const { return x > limit; } };
int main() { thrust::device_vector<int> v(4, 100);
  int n = thrust::reduce(thrust::make_transform_iterator(v.begin(), Above()), thrust::make_transform_iterator(v.end(), Above()));
  bool pass = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess && (n == 4);
  puts(pass ? "PASS" : "FAIL"); return !pass;
}
