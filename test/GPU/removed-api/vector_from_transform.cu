// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// A vector would be filled from the iterator on the host.
#include <cstdio>
#include <cub/cub.cuh>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
struct Square { __host__ __device__ int operator()(int x) const { return x * x; } };
static int run() {
  int h[4] = {1, 2, 3, 4}, *d; cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice);
  cub::TransformInputIterator<int, Square, int *> it(d, Square());
  thrust::device_vector<int> squares(it, it + 4);
  return squares[3] != 16;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
