// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// The texel's name comes from a using-declaration.
#include <cstdio>
namespace config { typedef float scalar; }
namespace field { using config::scalar; texture<scalar, 1> tex; }
typedef int scalar;
__global__ void k(float *o) { *o = tex1Dfetch(field::tex, 2); }
int main() {
  float *o; cudaMallocManaged(&o, 256 * sizeof *o); cudaMemset(o, 0, 256 * sizeof *o);
  float h[4] = {1, 2, 3, 4}, *d; cudaMalloc(&d, 16); cudaMemcpy(d, h, 16, cudaMemcpyHostToDevice);
  cudaBindTexture(0, field::tex, d, 16); k<<<1, 1>>>(o);
  bool pass = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess && (*o == 3);
  puts(pass ? "PASS" : "FAIL"); return !pass;
}
