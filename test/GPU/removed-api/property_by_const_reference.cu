// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// A reference to the field is taken before the properties are filled.
#include <cstdio>

int main() {
  cudaDeviceProp prop = {}; const int &rate = prop.clockRate; cudaGetDeviceProperties(&prop, 0);
  bool pass = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess && (rate > 0);
  puts(pass ? "PASS" : "FAIL"); return !pass;
}
