// expect: fix cuda-array-literal
// flags: -std=c++17
// A valarray is negated twice.
#include <cstdio>
#include <cstring>
#include <valarray>

__device__ void run(int *out, int n) {
  std::valarray<int> a = {1, n};
  std::valarray<int> c = a - -a;
  std::valarray<int> d = - -a;
  out[0] = c[1];
  out[1] = d[1];
  out[2] = a[1];
}

__global__ void kernel(int *out, int n) { run(out, n); }

int main() {
  const int want[16] = {
      8, 4, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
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
