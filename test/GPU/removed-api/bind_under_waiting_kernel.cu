// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// Binding would wait for a kernel that waits for the host.
#include <cstdio>
#include <cstdlib>

texture<float, 1> tex;
__global__ void k(float *o) {
  int i = threadIdx.x;
  o[i] = tex1Dfetch(tex, i);
}
__global__ void gate(volatile int *go) { while (!*go) {} }
static int run() {
  float h[32], *d, *o;
  for (int i = 0; i < 32; ++i) h[i] = i;
  cudaMalloc(&d, sizeof h); cudaMalloc(&o, sizeof h);
  cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice);
  int *go; cudaHostAlloc(&go, 4, cudaHostAllocMapped); *go = 0;
  gate<<<1, 1>>>(go); // hold the stream until all work is queued
  cudaBindTexture(0, tex, d, sizeof h);
  k<<<1, 32>>>(o);
  *(volatile int *)go = 1;
  cudaMemcpy(h, o, sizeof h, cudaMemcpyDeviceToHost);
  return h[7] != 7;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
