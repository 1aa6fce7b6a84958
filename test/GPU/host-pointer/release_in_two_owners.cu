// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// Two owners in a vector share a block after a copy.
#include <cstdio>
#include <cstdlib>
#include <vector>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

struct Samples {
  int *h;
  Samples() { cudaMallocHost(&h, 256); }
  ~Samples() { cudaFree(h); }
};
int main() {
  std::vector<Samples> all;
  {
    Samples samples;
    samples.h[0] = 7;
    all.push_back(samples);
  }
  const int status = all[0].h[0] != 7;
  puts(status ? "FAIL" : "PASS");
  return status;
}
