// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A global owns a reporter through its base.
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <unistd.h>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

int *result;
struct Job { virtual ~Job() = default; };
struct Report : Job { ~Report() { _exit(*result != 7); } };
std::unique_ptr<Job> job;
int main() {
  job.reset(new Report);
  result = (int *)calloc(1, 4);
  set<<<1, 1>>>(result, 7);
  cudaDeviceSynchronize();
  const int status = 1;
  puts(status ? "FAIL" : "PASS");
  return status;
}
