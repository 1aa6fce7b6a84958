// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// An iterator converted to a binary base's `result_type`.
#include <cstdio>
#include <thrust/functional.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
struct Ratio : thrust::binary_function<float, float, int> {
  __host__ __device__ float operator()(thrust::tuple<float, float> t) const { return thrust::get<0>(t) / thrust::get<1>(t); }
};
static int run() { float a[] = {7}, b[] = {2}; auto it = thrust::make_transform_iterator(thrust::make_zip_iterator(thrust::make_tuple(&a[0], &b[0])), Ratio()); return *it != 3; }

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
