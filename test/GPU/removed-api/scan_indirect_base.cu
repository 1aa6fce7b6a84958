// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// The scan summed in the `result_type` of a base's base.
#include <cstdio>
#include <thrust/scan.h>
#include <thrust/functional.h>
#include <thrust/execution_policy.h>
template <class T> struct BinaryOp : thrust::binary_function<T, T, T> {};
struct Add : BinaryOp<long long> { __host__ __device__ long long operator()(long long a, long long b) const { return a + b; } };
static int run() {
  int in[2] = {2000000000, 2000000000}; long long out[2];
  thrust::inclusive_scan(thrust::host, in, in + 2, out, Add());
  return out[1] != 4000000000LL;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
