// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A kernel writes a member that the next lambda reads.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

template <class F> __global__ void each(F f) { f(); }
struct Norm {
  int total = 0;
  void run(int *out) {
    set<<<1, 1>>>(&total, 7);
    each<<<1, 1>>>([=] __device__() { *out = total; });
    cudaDeviceSynchronize();
  }
};
int main() {
  int *out;
  cudaMallocManaged(&out, 4);
  Norm norm;
  norm.run(out);
  const int status = *out != 7;
  puts(status ? "FAIL" : "PASS");
  return status;
}
