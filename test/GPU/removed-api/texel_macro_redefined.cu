// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// The macro that names the texel has another value at the fetch.
#include <cstdio>
#define TYPE float
texture<TYPE, 1> values;
#undef TYPE
#define TYPE int
texture<TYPE, 1> indices;
__global__ void k(float *o) { *o = tex1Dfetch(values, 2); }
int main() {
  float *o; cudaMallocManaged(&o, 256 * sizeof *o); cudaMemset(o, 0, 256 * sizeof *o);
  float h[4] = {1, 2, 3, 4}, *d; cudaMalloc(&d, 16); cudaMemcpy(d, h, 16, cudaMemcpyHostToDevice);
  cudaBindTexture(0, values, d, 16); k<<<1, 1>>>(o);
  bool pass = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess && (*o == 3);
  puts(pass ? "PASS" : "FAIL"); return !pass;
}
