// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The driver launches a kernel on the memory.
#include <cstdio>
#include <cstdlib>
#include <cuda.h>
struct A { float *p; };
__global__ void k(A a) { a.p[threadIdx.x] += 1; }
static int run() {
  A a{(float *)calloc(4, 4)};
  k<<<1, 4>>>(a);
  cudaDeviceSynchronize();
  void *args[] = {&a};
  cudaFunction_t f;
  cudaGetFuncBySymbol(&f, (void *)k);
  cuLaunchKernel(f, 1, 1, 1, 4, 1, 1, 0, 0, args, nullptr);
  float x = a.p[0];
  free(a.p);
  return x != 2;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
