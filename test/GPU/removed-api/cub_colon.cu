// expect: fix cuda-removed-api
// flags: -std=c++17 --extended-lambda
// The successor's `::` would meet a colon.
#include <cstdio>
#include <cub/cub.cuh>
__global__ void k(int *o) { o[threadIdx.x] = threadIdx.x<4?0:cub::LaneId(); }
static int run() { int *o; cudaMallocManaged(&o, 256 * sizeof(int)); cudaMemset(o, 0, 256 * sizeof(int)); k<<<1, 32>>>(o); cudaDeviceSynchronize(); return o[5] != 5; }

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
