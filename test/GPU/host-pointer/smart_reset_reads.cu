// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// Resetting a smart pointer runs a destructor that reads.
#include <cstdio>
#include <cstdlib>
#include <memory>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

static int *counts;
static int got;
struct Report { ~Report() { got = counts[0]; } };
int main() {
  counts = (int *)calloc(4, sizeof(int));
  auto report = std::make_unique<Report>();
  set<<<1, 1>>>(counts, 7);
  report.reset();
  const int status = got != 7;
  puts(status ? "FAIL" : "PASS");
  return status;
}
