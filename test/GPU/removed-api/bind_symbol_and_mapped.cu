// expect: fix cuda-removed-api
// flags: -std=c++17 --extended-lambda
// A __device__ array and mapped host memory are bound without a size.
#include <cstdio>
__device__ float table[4] = {1, 2, 3, 4};
texture<float> a, b;
__global__ void k(float *o, int first) { o[0] = tex1Dfetch(a, first + 3); o[1] = tex1Dfetch(b, 1); }
int main() {
  float *o; cudaMallocManaged(&o, 256 * sizeof *o); cudaMemset(o, 0, 256 * sizeof *o);
  void *p; cudaGetSymbolAddress(&p, table); size_t offset; cudaBindTexture(&offset, a, p);
  float *h, *m; cudaHostAlloc(&h, 4096, cudaHostAllocMapped); h[1] = 7; cudaHostGetDevicePointer(&m, h, 0); cudaBindTexture(0, b, m);
  k<<<1, 1>>>(o, offset / sizeof(float));
  bool pass = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess && (o[0] == 4 && o[1] == 7);
  puts(pass ? "PASS" : "FAIL"); return !pass;
}
