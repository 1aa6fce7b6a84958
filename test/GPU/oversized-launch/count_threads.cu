// expect: fix cuda-oversized-launch
// flags: -std=c++17
// A kernel that counts its threads.
#include <cstdio>
#include <cstring>

__global__ void k(int *out) { atomicAdd(&out[blockIdx.x], 1); }

static void launch(int *out, int argc) { k<<<1, 2048>>>(out); }

int main(int argc, char **) {
  const int cells = 1;
  int *o;
  cudaMallocManaged(&o, (cells + 70000) * 4);
  memset(o, 0, (cells + 70000) * 4);
  launch(o, argc);
  bool ok = cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess;
  for (int i = 0; ok && i < cells + 70000; ++i) ok = o[i] == (i < cells ? int(2048) : 0);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
