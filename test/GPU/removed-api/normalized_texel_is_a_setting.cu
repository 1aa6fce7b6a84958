// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// The pixel type is a build setting. Fix as is, then build with -DCOLOR too.
#include <cstdio>
#ifdef COLOR
typedef uchar4 pixel;
#else
typedef unsigned char pixel;
#endif
texture<pixel, 1, cudaReadModeNormalizedFloat> tex;
__device__ float total(float v) { return v; }
__device__ float total(float4 v) { return v.x + v.y + v.z + v.w; }
__global__ void k(float *o) { *o = total(tex1Dfetch(tex, 2)); }
int main() {
  float *o; cudaMallocManaged(&o, 256 * sizeof *o); cudaMemset(o, 0, 256 * sizeof *o); cudaDeviceSynchronize();
  pixel *d; cudaMalloc(&d, 16); cudaMemset(d, 255, 16); cudaBindTexture(0, tex, d, 16); k<<<1, 1>>>(o);
  bool pass = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess && (*o == sizeof(pixel));
  puts(pass ? "PASS" : "FAIL"); return !pass;
}
