// expect: warn cuda-host-call
// flags: -std=c++17
// The result of printf, which differs on the device, is used.
#include <cstdio>
#include <cstring>

int say(int n) { return printf("%d.%d.%d\n", n, n * 1000, n); }

__device__ void run(int *out, int n) { out[0] = say(n); }

__global__ void kernel(int *out, int n) { run(out, n); }

int main() {
  const int want[16] = {
      9, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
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
