// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A container of pointers is filled through std::iota.
#include <cstdio>
#include <cstdlib>
#include <numeric>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

int main() {
  int *values = new int[4]();
  int *order[4];
  std::iota(order, order + 4, values);
  set<<<1, 1>>>(values, 7);
  const int seen = *order[0];
  delete[] values;
  const int status = seen != 7;
  puts(status ? "FAIL" : "PASS");
  return status;
}
