// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The branch relies on the copy having ended.
#include <cstdio>
#include <cstdlib>
#include <type_traits>
#include <iterator>

__global__ void inc(float *p) { p[threadIdx.x] += 1; }

static int run() {
  float *a = (float *)calloc(4, 4);
  float *pin;
  cudaMallocHost(&pin, 16);
  inc<<<1, 4>>>(a);
  float r = -1;
  if (cudaMemcpyAsync(pin, a, 16, cudaMemcpyDefault) == cudaSuccess)
  r = pin[0];
  return r != 1;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
