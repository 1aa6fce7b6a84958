// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A member has a private type.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

template <class F> __global__ void each(F f) { f(threadIdx.x); }
class Filler {
  struct Config { int scale; };
  Config config{7};
  int *out;
public:
  explicit Filler(int *p) : out(p) {}
  void run() {
    each<<<1, 1>>>([=] __device__(int i) { out[i] = config.scale; });
  }
};
int main() {
  int *out;
  cudaMallocManaged(&out, 4);
  Filler filler(out);
  filler.run();
  cudaDeviceSynchronize();
  const int status = *out != 7;
  puts(status ? "FAIL" : "PASS");
  return status;
}
