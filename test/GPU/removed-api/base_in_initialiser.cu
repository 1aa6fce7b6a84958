// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// A constructor names the base by its injected name.
#include <cstdio>
#include <algorithm>
#include <functional>
#include <thrust/functional.h>
struct Add : thrust::unary_function<int, int> {
  int n;
  Add(int n) : unary_function(), n(n) {}
  __host__ __device__ int operator()(int x) const { return x + n; }
};
static int run() { return Add(2)(3) != 5; }

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
