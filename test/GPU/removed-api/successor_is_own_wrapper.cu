// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// A wrapper has the new name and calls the old.
#include <cstdio>
namespace compat {
inline cudaError_t cudaDeviceSynchronize() { return cudaThreadSynchronize(); }
}
int main() {
  cudaError_t e = compat::cudaDeviceSynchronize();
  bool pass = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess && (!e);
  puts(pass ? "PASS" : "FAIL"); return !pass;
}
