// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A `break` leads to a second release.
#include <cstdio>
#include <cstdlib>
#include <type_traits>
#include <iterator>

static int run(float *a) {
  for (int i = 0; i < 2; ++i) {
    if (a[0] == 0) {
      cudaFree(a);
      if (i == 0) break;
      return 1;
    }
  }
  cudaFree(a);
  return 0;
}
static int run() {
  float *a = (float *)calloc(4, 4);
  return run(a);
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
