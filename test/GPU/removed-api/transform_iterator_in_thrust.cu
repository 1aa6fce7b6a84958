// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// CUB's iterator over a raw device pointer goes to Thrust without a policy.
#include <cstdio>
#include <cub/cub.cuh>
#include <thrust/reduce.h>
struct Twice { __host__ __device__ float operator()(const float &x) const { return 2 * x; } };
int main() { float h[4] = {1, 2, 3, 4}, *d; cudaMalloc(&d, 16); cudaMemcpy(d, h, 16, cudaMemcpyHostToDevice);
  cub::TransformInputIterator<float, Twice, float *> it(d, Twice());
  float sum = thrust::reduce(it, it + 4);
  bool pass = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess && (sum == 20);
  puts(pass ? "PASS" : "FAIL"); return !pass;
}
