// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A local is declared as in C.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

struct result { int sum; };
int main() {
  struct result r;
  r.sum = 0;
  set<<<1, 1>>>(&r.sum, 7);
  const int status = r.sum != 7;
  puts(status ? "FAIL" : "PASS");
  return status;
}
