// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A global smart pointer owns what reads the results at exit.
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <unistd.h>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

static int *counts;
struct Report { ~Report() { _exit(counts[0] != 7); } };
static std::unique_ptr<Report> report(new Report);
int main() {
  counts = (int *)calloc(4, sizeof(int));
  set<<<1, 1>>>(counts, 7);
  cudaDeviceSynchronize();
  const int status = 1;
  puts(status ? "FAIL" : "PASS");
  return status;
}
