// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// Another argument of the launch updates the member.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}

template <class F> __global__ void each(int n, F f) { for (int i = 0; i < n; ++i) f(i); }
struct Batch {
  int offset = -2;
  int advance() { offset += 2; return 2; }
  void run(int *out) {
    each<<<1, 1>>>(advance(), [=] __device__(int i) { out[2 + offset + i] = 1; });
    cudaDeviceSynchronize();
  }
};
int main() {
  int *out;
  cudaMallocManaged(&out, 32);
  for (int i = 0; i < 8; ++i) out[i] = 0;
  Batch b;
  b.run(out);
  const int status = out[2] != 1;
  puts(status ? "FAIL" : "PASS");
  return status;
}
