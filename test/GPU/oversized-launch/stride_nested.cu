// expect: fix cuda-oversized-launch
// flags: -std=c++17
// Two stride loops, one inside the other.
#include <cstdio>
#include <cstring>

__global__ void k(int *out, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    for (int j = threadIdx.x; j < n; j += blockDim.x) atomicAdd(&out[i], 1);
}

static void launch(int *out, int argc) { k<<<1, 2048>>>(out, 2048); }

int main(int argc, char **) {
  const int cells = 2048;
  int *o;
  cudaMallocManaged(&o, (cells + 70000) * 4);
  memset(o, 0, (cells + 70000) * 4);
  launch(o, argc);
  bool ok = cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess;
  for (int i = 0; ok && i < cells + 70000; ++i) ok = o[i] == (i < cells ? int(1) : 0);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
