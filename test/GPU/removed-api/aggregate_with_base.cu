// expect: fix cuda-removed-api
// flags: -std=c++17 --extended-lambda
// A functor is initialised as an aggregate, with braces for its base.
#include <cstdio>
#include <thrust/functional.h>
struct Affine : thrust::unary_function<float, float> { float a, b; __host__ __device__ float operator()(float x) const { return a * x + b; } };
int main() { Affine f{{}, 3};
  bool pass = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess && (f(2) == 6);
  puts(pass ? "PASS" : "FAIL"); return !pass;
}
