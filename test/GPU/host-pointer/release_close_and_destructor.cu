// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// Both close and the destructor release wrongly.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

struct Samples {
  int *h;
  Samples() { h = (int *)calloc(64, sizeof(int)); }
  void close() { cudaFree(h); }
  ~Samples() { close(); }
};
int main() {
  Samples samples;
  samples.h[0] = 7;
  const bool ok = samples.h[0] == 7;
  samples.close();
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
