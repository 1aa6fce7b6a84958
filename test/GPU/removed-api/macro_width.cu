// expect: fix cuda-removed-api
// flags: -std=c++17 --extended-lambda
// A macro has the name of a member that the binding sets.
#include <cstdio>
#include <cstdlib>
#define width 32
#define height 1
texture<float, 2> tex;
__global__ void k(float *o) {
  int i = threadIdx.x;
  o[i] = tex2D(tex, i % width + .5f, height - .5f);
}

static int run() {
  float h[32], *d, *o;
  for (int i = 0; i < 32; ++i) h[i] = i;
  cudaMalloc(&d, sizeof h); cudaMalloc(&o, sizeof h);
  cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice);
  cudaArray *a; cudaChannelFormatDesc f = cudaCreateChannelDesc<float>();
  cudaMallocArray(&a, &f, 32, 1, cudaArraySurfaceLoadStore); cudaMemcpy2DToArray(a, 0, 0, h, sizeof h, sizeof h, 1, cudaMemcpyHostToDevice);
  cudaBindTextureToArray(tex, a);
  k<<<1, 32>>>(o);
  cudaMemcpy(h, o, sizeof h, cudaMemcpyDeviceToHost);
  return h[7] != 7;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
