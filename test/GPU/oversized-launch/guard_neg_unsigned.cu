// expect: fix cuda-oversized-launch
// flags: -std=c++17
// An unsigned index is tested against a negative bound.
#include <cstdio>
#include <cstring>

__global__ void k(int *out, int n) {
  unsigned i = n - 1 - (blockIdx.x * blockDim.x + threadIdx.x);
  if (i + 1 > 0) atomicAdd(&out[i % 4106], 1);
}

static void launch(int *out, int argc) { k<<<2, 2053>>>(out, 4106); }

int main(int argc, char **) {
  const int cells = 4106;
  int *o;
  cudaMallocManaged(&o, (cells + 70000) * 4);
  memset(o, 0, (cells + 70000) * 4);
  launch(o, argc);
  bool ok = cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess;
  for (int i = 0; ok && i < cells + 70000; ++i) ok = o[i] == (i < cells ? int(1) : 0);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
