// expect: fix cuda-oversized-launch
// flags: -std=c++17
// A stride loop whose turns share a counter.
#include <cstdio>
#include <cstring>

__global__ void k(int *out, int n) {
  int turn;
  turn = 0;
  for (int i = threadIdx.x; i < n; i += blockDim.x) out[i] = ++turn;
}

static void launch(int *out, int argc) { k<<<1, 2048>>>(out, 5000); }

int main(int argc, char **) {
  const int cells = 5000;
  int *o;
  cudaMallocManaged(&o, (cells + 70000) * 4);
  memset(o, 0, (cells + 70000) * 4);
  launch(o, argc);
  bool ok = cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess;
  for (int i = 0; ok && i < cells + 70000; ++i) ok = o[i] == (i < cells ? int(i / 2048 + 1) : 0);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
