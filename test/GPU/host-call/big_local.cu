// expect: warn cuda-host-call
// flags: -std=c++17
// A helper with a local array that no thread's stack holds.
#include <cstdio>
#include <cstring>

int work(int n) {
  int t[200000];
  for (int i = 0; i < 200000; i += n) t[i] = i;
  return t[n * n];
}

__device__ void run(int *out, int n) { out[0] = work(n); }

__global__ void kernel(int *out, int n) { run(out, n); }

int main() {
  const int want[16] = {
      16, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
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
