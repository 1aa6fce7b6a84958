// expect: fix cuda-removed-api
// flags: -std=c++17 --extended-lambda
// The rebinding is only a check, which NDEBUG or a switch leaves out.
#include <cstdio>
texture<float, 2> tex;
__global__ void k(float *o) { *o = tex2D(tex, 1.0f, 0.5f); }
int main() {
  float *o; cudaMallocManaged(&o, 256 * sizeof *o); cudaMemset(o, 0, 256 * sizeof *o); cudaDeviceSynchronize();
  float h[4] = {1, 2, 3, 4}; cudaChannelFormatDesc cd = cudaCreateChannelDesc<float>(); cudaArray *arr; cudaMallocArray(&arr, &cd, 2, 2); cudaMemcpy2DToArray(arr, 0, 0, h, 8, 8, 2, cudaMemcpyHostToDevice);
  cudaBindTextureToArray(tex, arr); k<<<1, 1>>>(o);
  tex.filterMode = cudaFilterModeLinear;
  #ifndef KEEP_BINDING
  cudaBindTextureToArray(tex, arr);
#endif
  k<<<1, 1>>>(o);
  bool pass = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess && (*o == 1.5f);
  puts(pass ? "PASS" : "FAIL"); return !pass;
}
