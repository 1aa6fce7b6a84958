// expect: fix cuda-removed-api
// flags: -std=c++17 --extended-lambda
// The helper's name would meet `return`.
#include <cstdio>
#include <vector>
#include <algorithm>
cudaDeviceProp prop;
int khz(cudaDeviceProp *p) { return(*p).clockRate; }
static int run() {
  cudaGetDeviceProperties(&prop, 0);
  
  return !(khz(&prop) > 0);
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
