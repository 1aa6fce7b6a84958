// expect: fix cuda-removed-api
// flags: -std=c++17 --extended-lambda
// A macro pastes the prefix onto each call.
#include <cstdio>
#define CU(call) do { if (cuda##call != cudaSuccess) return 2; } while (0)
texture<float, 1> tex;
__global__ void k(float *o) { *o = tex1Dfetch(tex, 2); }
int main() {
  float *o; cudaMallocManaged(&o, 256 * sizeof *o); cudaMemset(o, 0, 256 * sizeof *o);
  float h[4] = {1, 2, 3, 4}, *d; cudaMalloc(&d, 16); cudaMemcpy(d, h, 16, cudaMemcpyHostToDevice);

  cudaChannelFormatDesc cd = cudaCreateChannelDesc<float>();
  CU(BindTexture(NULL, &tex, d, &cd, 16)); k<<<1, 1>>>(o); CU(UnbindTexture(tex));
  bool pass = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess && (*o == 3);
  puts(pass ? "PASS" : "FAIL"); return !pass;
}
