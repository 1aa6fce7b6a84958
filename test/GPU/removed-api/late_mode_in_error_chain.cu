// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// Calls are chained with ||.
#include <cstdio>
texture<float, 2> tex;
__global__ void k(float *o) { *o = tex2D(tex, 1.0f, 0.5f); }
cudaError_t smooth() { tex.filterMode = cudaFilterModeLinear; return cudaSuccess; }
int main() {
  float *o; cudaMallocManaged(&o, 256 * sizeof *o); cudaMemset(o, 0, 256 * sizeof *o); cudaDeviceSynchronize();
  float h[4] = {1, 2, 3, 4}; cudaChannelFormatDesc cd = cudaCreateChannelDesc<float>(); cudaArray *arr; cudaMallocArray(&arr, &cd, 2, 2); cudaMemcpy2DToArray(arr, 0, 0, h, 8, 8, 2, cudaMemcpyHostToDevice);
  cudaBindTextureToArray(tex, arr); void *args[] = {&o};
  bool failed = smooth() || cudaLaunchKernel((void *)k, 1, 1, args);
  bool pass = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess && (!failed && *o == 1.5f);
  puts(pass ? "PASS" : "FAIL"); return !pass;
}
