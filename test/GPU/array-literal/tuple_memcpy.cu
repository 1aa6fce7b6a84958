// expect: warn cuda-array-literal
// flags: -std=c++17
// The bytes of a tuple are read.
#include <cstdio>
#include <cstring>
#include <tuple>

__device__ void run(int *out, int n) {
  std::tuple<int, int> t{1, n};
  int raw[2];
  memcpy(raw, &t, 8);
  out[0] = raw[0];
}

__global__ void kernel(int *out, int n) { run(out, n); }

int main() {
  const int want[16] = {
      4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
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
