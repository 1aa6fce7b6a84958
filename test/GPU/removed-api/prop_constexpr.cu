// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// A constexpr function reads the field.
#include <cstdio>

constexpr double bandwidth(const cudaDeviceProp &p) { return 2e-6 * p.memoryClockRate * (p.memoryBusWidth / 8); }
static int run() { cudaDeviceProp p; cudaGetDeviceProperties(&p, 0);
return !(bandwidth(p) > 0); }

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
