// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// A global object prints the clock rate when the program ends.
#include <cstdio>
#include <unistd.h>
struct Report { cudaDeviceProp prop; ~Report() { printf("%d kHz\n", prop.clockRate); fflush(stdout); if (prop.clockRate <= 0) _exit(1); } } report;
int main() {
  cudaGetDeviceProperties(&report.prop, 0);
  bool pass = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess && (true);
  puts(pass ? "PASS" : "FAIL"); return !pass;
}
