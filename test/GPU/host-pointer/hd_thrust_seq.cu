// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A wait would land in a function that the device runs.
#include <cstdio>
#include <cstdlib>
#include <thrust/fill.h>
#include <thrust/execution_policy.h>
__host__ __device__ void fillRow(float *row, int n) {
  thrust::fill(thrust::seq, row, row + n, 1.f);
}
__global__ void k(float *p) { fillRow(p + 4 * threadIdx.x, 4); p[4 * threadIdx.x] = 2; }
static int run() {
  float *p = (float *)malloc(64);
  k<<<1, 4>>>(p);
  cudaDeviceSynchronize();
  int bad = p[5] != 1;
  free(p);
  return bad;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
