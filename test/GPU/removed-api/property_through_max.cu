// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// A reference to the larger of two fields is kept.
#include <cstdio>
#include <algorithm>
const int &top(const cudaDeviceProp &p) { const int &r = std::max(p.clockRate, p.memoryClockRate); return r; }
int main() {
  cudaDeviceProp prop; cudaGetDeviceProperties(&prop, 0); int khz; cudaDeviceGetAttribute(&khz, cudaDevAttrClockRate, 0);
  auto range = std::minmax(prop.clockRate, prop.memoryClockRate);
  bool pass = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess && ((range.first == khz || range.second == khz) && top(prop) >= khz);
  puts(pass ? "PASS" : "FAIL"); return !pass;
}
