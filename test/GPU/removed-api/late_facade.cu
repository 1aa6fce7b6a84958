// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// Only Thrust calls the function that reads the texture.
#include <cstdio>
#include <thrust/iterator/iterator_adaptor.h>
#include <thrust/iterator/counting_iterator.h>
texture<float, 2> tex;

struct TexIt : thrust::iterator_adaptor<TexIt, thrust::counting_iterator<int>, float, thrust::use_default, thrust::use_default, float> {
  __host__ __device__ TexIt(int i) : iterator_adaptor(thrust::counting_iterator<int>(i)) {}
  __device__ float dereference() const { return tex2D(tex, *this->base(), 0.5f); }
};
__global__ void k(float *o) { o[0] = *TexIt(1); }
static int run() {
  float h[4] = {1, 2, 3, 4}, *d, *o;
  cudaMalloc(&d, sizeof h); cudaMallocManaged(&o, 16);
  cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice);
  cudaArray *a; cudaChannelFormatDesc f = cudaCreateChannelDesc<float>();
  cudaMallocArray(&a, &f, 4, 1); cudaMemcpy2DToArray(a, 0, 0, h, 16, 16, 1, cudaMemcpyHostToDevice);
  cudaBindTextureToArray(tex, a);
  tex.filterMode = cudaFilterModeLinear;
  k<<<1, 1>>>(o);
  cudaDeviceSynchronize();
  return !(o[0] == 1.5f);
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
