// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// The reference is a constant.
#include <cstdio>
const texture<float, 1> tex;
__global__ void k(float *o) { int i = threadIdx.x; o[i] = tex1Dfetch(tex, i); }

static int run() {
  float h[32], *d, *o;
  for (int i = 0; i < 32; ++i) h[i] = i;
  cudaMalloc(&d, sizeof h); cudaMallocManaged(&o, sizeof h);
  cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice);
  cudaBindTexture(0, tex, d, 32 * sizeof(float));
  k<<<1, 32>>>(o);
  if (cudaDeviceSynchronize()) return 2;
  return !(o[5] == 5);
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
