// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The library hands the pointer itself to a lambda.
#include <cstdio>
#include <functional>
__global__ void set(int *p) { p[threadIdx.x] = 7; }
__global__ void inc(int *p) { ++p[threadIdx.x]; }
static int run() {
  int a[4] = {};
  set<<<1, 4>>>(a);
  cudaDeviceSynchronize();
  std::invoke([](int *q) { inc<<<1, 4>>>(q); }, a);
  int got = a[0];
  return got != 8;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
