// expect: fix cuda-removed-api
// flags: -std=c++17 --extended-lambda
// A texture typedef from a namespace is used outside, where its texel's name means another type.
#include <cstdio>
namespace image { typedef float pixel; typedef texture<pixel, 1> Texture; }
typedef uchar4 pixel;
image::Texture tex;
__global__ void k(float *o) { *o = tex1Dfetch(tex, 2); }
int main() {
  float *o; cudaMallocManaged(&o, 256 * sizeof *o); cudaMemset(o, 0, 256 * sizeof *o);
  float h[4] = {1, 2, 3, 4}, *d; cudaMalloc(&d, 16); cudaMemcpy(d, h, 16, cudaMemcpyHostToDevice);
  cudaBindTexture(0, tex, d, 16); k<<<1, 1>>>(o);
  bool pass = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess && (*o == 3);
  puts(pass ? "PASS" : "FAIL"); return !pass;
}
