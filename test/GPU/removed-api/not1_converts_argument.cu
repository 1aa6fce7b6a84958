// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// not1 converted to argument_type.
#include <cstdio>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/functional.h>
struct Positive : thrust::unary_function<int, bool> { template <class T> __host__ __device__ bool operator()(T x) const { return x > 0; } };
int main() { thrust::device_vector<float> v(4, 0.5f); int n = thrust::count_if(v.begin(), v.end(), thrust::not1(Positive()));
  bool pass = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess && (n == 4);
  puts(pass ? "PASS" : "FAIL"); return !pass;
}
