// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// The scan summed in the operator's `result_type`.
#include <cstdio>
#include <thrust/functional.h>
#include <thrust/execution_policy.h>
#include <thrust/scan.h>
struct Add : thrust::binary_function<int, int, int> { __host__ __device__ int operator()(int a, int b) const { return a + b; } };
static int run() { unsigned char s[] = {200, 200, 200}; int r[3]; thrust::inclusive_scan(thrust::host, s, s + 3, r, Add()); return r[2] != 600; }

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
