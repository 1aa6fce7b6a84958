// expect: fix cuda-removed-api
// flags: -std=c++17 --extended-lambda
// A template's parameter has the name of the texel's typedef, in a function that takes the texture.
#include <cstdio>
typedef float Real;
typedef texture<Real, 1> RealTex;
RealTex tex;
template <class Real> __device__ Real get(RealTex t, int i) { return (Real)tex1Dfetch(t, i); }
__global__ void k(int *o) { *o = get<int>(tex, 2); }
int main() {
  int *o; cudaMallocManaged(&o, 256 * sizeof *o); cudaMemset(o, 0, 256 * sizeof *o);
  float h[4] = {1, 2, 3, 4}, *d; cudaMalloc(&d, 16); cudaMemcpy(d, h, 16, cudaMemcpyHostToDevice);
  cudaBindTexture(0, tex, d, 16); k<<<1, 1>>>(o);
  bool pass = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess && (*o == 3);
  puts(pass ? "PASS" : "FAIL"); return !pass;
}
