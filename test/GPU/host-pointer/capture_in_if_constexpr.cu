// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A member is first used in a constexpr if.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

template <class F> __global__ void each(F f) { f(threadIdx.x); }
template <bool Scaled> struct Filler {
  int *out;
  int scale;
  void run() {
    each<<<1, 1>>>([=] __device__(int i) {
      out[i] = 1;
      if constexpr (Scaled)
        out[i] *= scale;
    });
  }
};
int main() {
  int *out;
  cudaMallocManaged(&out, 4);
  Filler<true> filler{out, 7};
  filler.run();
  cudaDeviceSynchronize();
  const int status = *out != 7;
  puts(status ? "FAIL" : "PASS");
  return status;
}
