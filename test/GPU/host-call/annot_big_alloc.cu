// expect: warn cuda-host-call
// flags: -std=c++17
// A helper allocates more than the device's heap holds.
#include <cstdio>
#include <cstring>

int use(int n) {
  int *p = new int[n * 4000000];
  p[n - 1] = 7;
  int r = p[n - 1];
  delete[] p;
  return r;
}

__device__ void run(int *out, int n) { out[0] = use(n); }

__global__ void kernel(int *out, int n) { run(out, n); }

int main() {
  const int want[16] = {
      7, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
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
