// expect: fix cuda-removed-api
// flags: -std=c++17 --extended-lambda
// A variable hides the type of the texels.
#include <cstdio>
#include <cstdlib>

typedef float real;
texture<real, 1> tex;
__global__ void k(float *o) {
  int i = threadIdx.x;
  float real = tex1Dfetch(tex, i), imag = 0;
  o[i] = sqrtf(real * real + imag * imag);
}

static int run() {
  float h[32], *d, *o;
  for (int i = 0; i < 32; ++i) h[i] = i;
  cudaMalloc(&d, sizeof h); cudaMalloc(&o, sizeof h);
  cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice);
  cudaBindTexture(0, tex, d, sizeof h);
  k<<<1, 32>>>(o);
  cudaMemcpy(h, o, sizeof h, cudaMemcpyDeviceToHost);
  return h[7] != 7;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
