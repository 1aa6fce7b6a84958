// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// An iterator converts the result of an operator template.
#include <cstdio>
#include <thrust/device_vector.h>
#include <thrust/functional.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/reduce.h>
struct Widen : thrust::unary_function<unsigned char, int> { template <class T> __host__ __device__ T operator()(T x) const { return x; } };
int main() { thrust::device_vector<unsigned char> v(4, 100);
  int sum = thrust::reduce(thrust::make_transform_iterator(v.begin(), Widen()), thrust::make_transform_iterator(v.end(), Widen()));
  bool pass = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess && (sum == 400);
  puts(pass ? "PASS" : "FAIL"); return !pass;
}
