// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// The scan summed in the functor's `result_type`.
#include <cstdio>
#include <thrust/functional.h>
#include <thrust/execution_policy.h>
#include <thrust/transform_scan.h>
struct IsNewline : thrust::unary_function<char, int> { __host__ __device__ bool operator()(char c) const { return c == 10; } };
static int run() { const char s[] = "a\nb\nc\n"; int line[6]; thrust::transform_inclusive_scan(thrust::host, s, s + 6, line, IsNewline(), thrust::plus<int>()); return line[5] != 3; }

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
