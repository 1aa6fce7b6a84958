// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A second kernel gets at the memory by a virtual call.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}

struct Op { __device__ virtual void apply() = 0; };
struct Add : Op {
  int *data;
  __device__ Add(int *p) : data(p) {}
  __device__ void apply() override { slow(); *data += 1; }
};
__device__ Op *op;
__global__ void build(int *p) { *p = 7; op = new Add(p); }
__global__ void run() { op->apply(); }
int main() {
  int *p = (int *)calloc(4, sizeof(int));
  build<<<1, 1>>>(p);
  cudaDeviceSynchronize();
  run<<<1, 1>>>();
  const bool ok = p[0] == 8;
  free(p);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
