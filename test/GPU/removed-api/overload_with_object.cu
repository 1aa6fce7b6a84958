// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// An overload takes an object already.
#include <cstdio>
#include <cstdlib>

texture<float, 1> tex;
__device__ float fetch(texture<float, 1> t, int i) { return tex1Dfetch(t, i); }
__device__ float fetch(cudaTextureObject_t t, int i) { return tex1Dfetch<float>(t, i); }
__global__ void k(float *o) {
  int i = threadIdx.x;
  o[i] = fetch(tex, i);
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
