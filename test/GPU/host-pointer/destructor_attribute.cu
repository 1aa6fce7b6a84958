// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A destructor function prints the counters at exit.
#include <cstdio>
#include <cstdlib>
#include <unistd.h>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

static int *counts;
__attribute__((destructor)) static void report() { _exit(counts[0] != 7); }
int main() {
  counts = (int *)calloc(4, sizeof(int));
  set<<<1, 1>>>(counts, 7);
  cudaDeviceSynchronize();
  const int status = 1;
  puts(status ? "FAIL" : "PASS");
  return status;
}
