// expect: warn cuda-host-call
// flags: -std=c++17
// Complex numbers behind a void pointer.
#include <complex>
#include <cstdio>
#include <cstring>

__device__ __noinline__ int im(void *p, int k) {
  std::complex<float> z = static_cast<std::complex<float> *>(p)[k];
  return (z * z).imag();
}

__device__ void run(int *out, int n) {
  float raw[5] = {0, 1, 2, 3, float(n)};
  out[0] = im(raw + 1, n - 3);
}

__global__ void kernel(int *out, int n) { run(out, n); }

int main() {
  const int want[16] = {
      24, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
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
