// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// A statement before the launch would take its pragma.
#include <cstdio>

texture<float, 1> tex;
__global__ void k(float *o) { *o += tex1D(tex, 1.0f); }
void run(float *o) {
  *o = 0;
#pragma omp parallel num_threads(4)
  {
#pragma omp single
    k<<<1, 1>>>(o);
  }
}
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
