// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// The runtime has ended when the field is read.
#include <cstdio>
#include <cstdlib>
static cudaDeviceProp prop;
static void report() { if (prop.clockRate <= 0) _Exit(1); }
static int run() { atexit(report); cudaGetDeviceProperties(&prop, 0); cudaFree(0); return 0; }

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
