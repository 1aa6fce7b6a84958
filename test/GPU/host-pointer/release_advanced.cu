// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The pointer has moved when it is released.
#include <cstdio>
#include <cstdlib>
#include <type_traits>
#include <iterator>


static int run() {
  float *a = (float *)calloc(4, 4);
  for (int i = 0; i < 4; ++i) *a++ = i;
  cudaFree(a);
  return 0;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
