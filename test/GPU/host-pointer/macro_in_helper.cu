// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A macro has the name of a helper's template parameter.
#include <cstdio>

#define T 32
__global__ void set(int *p) { p[threadIdx.x] = 7; }
static int run() {
  int *p = new int[T];
  set<<<1, T>>>(p);
  int bad = p[3] != 7;
  delete[] p;
  return bad;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
