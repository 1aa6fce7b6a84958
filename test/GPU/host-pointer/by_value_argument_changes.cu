// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// Another argument fills the object in.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

struct Plan { int n; };
__global__ void run(int *out, const Plan &plan) { *out = plan.n; }
int *prepare(Plan &plan) {
  plan.n = 7;
  int *out;
  cudaMallocManaged(&out, 4);
  return out;
}
int main() {
  Plan plan = {0};
  int *out;
  run<<<1, 1>>>(out = prepare(plan), plan);
  cudaDeviceSynchronize();
  const int status = *out != 7;
  puts(status ? "FAIL" : "PASS");
  return status;
}
