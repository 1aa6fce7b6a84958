// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// A using-declaration picks one of two textures with the same name.
#include <cstdio>
texture<float> tex;
namespace fine {
texture<float> tex;
__global__ void k(float *o) { *o = tex1Dfetch(tex, 2); }
}
int main() {
  float *o; cudaMallocManaged(&o, 256 * sizeof *o); cudaMemset(o, 0, 256 * sizeof *o); cudaDeviceSynchronize();
  float h[4] = {1, 2, 3, 4}, *d; cudaMalloc(&d, 16); cudaMemcpy(d, h, 16, cudaMemcpyHostToDevice);
  using fine::tex;
  cudaBindTexture(0, tex, d, 16); fine::k<<<1, 1>>>(o);
  bool pass = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess && (*o == 3);
  puts(pass ? "PASS" : "FAIL"); return !pass;
}
