// expect: fix cuda-host-call
// flags: -std=c++17
// Two references to one constant.
#include <cstdio>
#include <cstring>

struct S {
  int v;
};

constexpr S kA{3};

__device__ bool same(const S &s) { return &s == &kA; }

__device__ void run(int *out, int n) {
  out[0] = same(kA);
  out[1] = n;
}

__global__ void kernel(int *out, int n) { run(out, n); }

int main() {
  const int want[16] = {
      1, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
  };
  int *o;
  cudaMallocManaged(&o, 64);
  memset(o, 0, 64);
  kernel<<<1, 1>>>(o, 4);
  bool ok = cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess &&
            !memcmp(o, want, 64);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
