// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A local's template arguments are deduced.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

template <class T> struct Range { T lo, hi; Range(T a, T b) : lo(a), hi(b) {} };
int main() {
  Range range(1, 2);
  set<<<1, 1>>>(&range.hi, 7);
  const int status = range.hi != 7;
  puts(status ? "FAIL" : "PASS");
  return status;
}
