// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// A derived functor returns another type.
#include <cstdio>
#include <thrust/functional.h>
#include <thrust/iterator/transform_iterator.h>
struct Base : thrust::unary_function<float, int> { __host__ __device__ int operator()(float x) const { return x; } };
struct Half : Base { __host__ __device__ float operator()(float x) const { return x / 2; } };
static int run() { float a[] = {7}; return *thrust::make_transform_iterator(&a[0], Half()) != 3; }

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
