// expect: fix cuda-removed-api
// flags: -std=c++17 --extended-lambda
// The launch stands in a namespace with a texture of the same name.
#include <cstdio>

texture<float, 1> tex;
__global__ void k(float *o) { *o = tex1D(tex, 1.0f); }
namespace blur {
texture<float, 1> tex;
void prepare(float *o) {
  k<<<1, 1>>>(o);
}
}
void run(float *o) { blur::prepare(o); }
static int run() {
  float h[2] = {0, 2}, *o;
  cudaMallocManaged(&o, 8);
  cudaArray *a;
  cudaChannelFormatDesc d = cudaCreateChannelDesc<float>();
  cudaMallocArray(&a, &d, 2);
  cudaMemcpy2DToArray(a, 0, 0, h, 8, 8, 1, cudaMemcpyHostToDevice);
  cudaBindTextureToArray(tex, a);
  tex.filterMode = cudaFilterModeLinear;
  
  run(o);
  cudaDeviceSynchronize();
  return *o != 1;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
