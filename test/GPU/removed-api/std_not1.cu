// expect: fix cuda-removed-api
// flags: -std=c++17 --extended-lambda
// The standard library needs the typedefs of the base.
#include <cstdio>
#include <algorithm>
#include <functional>
#include <thrust/functional.h>
struct Odd : thrust::unary_function<int, bool> {
  __host__ __device__ bool operator()(int x) const { return x & 1; }
};
static int run() { int h[] = {1, 2, 4}; return std::count_if(h, h + 3, std::not1(Odd())) != 2; }

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
