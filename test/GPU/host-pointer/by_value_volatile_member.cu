// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The kernel watches a volatile member through a reference.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

struct Control { volatile int stop; };
__global__ void search(const Control &c, int *stopped) {
  for (int round = 0; round < 20 && !c.stop; ++round) slow();
  *stopped = c.stop;
}
int main() {
  int *stopped;
  cudaMallocManaged(&stopped, 4);
  Control c = {0};
  search<<<1, 1>>>(c, stopped);
  c.stop = 1;
  cudaDeviceSynchronize();
  const int status = *stopped != 1;
  puts(status ? "FAIL" : "PASS");
  return status;
}
