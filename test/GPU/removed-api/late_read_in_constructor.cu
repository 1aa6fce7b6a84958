// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// A late mode of a texture that a member initialiser reads.
#include <cstdio>
texture<float, 2> tex;
struct Sample { float v = tex2D(tex, 1.0f, 0.5f); };
__global__ void k(float *o) { Sample s; *o = s.v; }
int main() {
  float *o; cudaMallocManaged(&o, 256 * sizeof *o); cudaMemset(o, 0, 256 * sizeof *o);
  float h[4] = {1, 2, 3, 4}; cudaChannelFormatDesc cd = cudaCreateChannelDesc<float>(); cudaArray *arr; cudaMallocArray(&arr, &cd, 2, 2, cudaArraySurfaceLoadStore); cudaMemcpy2DToArray(arr, 0, 0, h, 8, 8, 2, cudaMemcpyHostToDevice);
  cudaBindTextureToArray(tex, arr); tex.filterMode = cudaFilterModeLinear; k<<<1, 1>>>(o);
  bool pass = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess && (*o == 1.5f);
  puts(pass ? "PASS" : "FAIL"); return !pass;
}
