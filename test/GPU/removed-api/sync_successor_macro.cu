// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// The successor's name is a macro that leads back here.
#include <cstdio>
#include <stdio.h>
cudaError_t checkedSync(int line);
#define cudaDeviceSynchronize() checkedSync(__LINE__)
cudaError_t checkedSync(int line) {
  cudaError_t e = cudaThreadSynchronize();
  if (e) printf("line %d: %s\n", line, cudaGetErrorString(e));
  return e;
}
static int run() {
  return cudaDeviceSynchronize() != cudaSuccess;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
