// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A host function in the stream sets the parameters.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

struct Plan { int n; };
Plan plan;
void load(void *) { plan.n = 7; }
__global__ void run(const Plan &p, int *out) { *out = p.n; }
int main() {
  int *out;
  cudaMallocManaged(&out, 4);
  set<<<1, 1>>>(out, 1);
  cudaLaunchHostFunc(0, load, nullptr);
  run<<<1, 1>>>(plan, out);
  cudaDeviceSynchronize();
  const int status = *out != 7;
  puts(status ? "FAIL" : "PASS");
  return status;
}
