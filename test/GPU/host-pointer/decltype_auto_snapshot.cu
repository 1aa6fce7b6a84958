// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// decltype(auto) takes a copy of a local.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

int main() {
  int total = 1;
  decltype(auto) before = total;
  set<<<1, 1>>>(&total, 7);
  cudaDeviceSynchronize();
  const int status = !(before == 1 && total == 7);
  puts(status ? "FAIL" : "PASS");
  return status;
}
