// expect: fix cuda-oversized-launch
// flags: -std=c++17
// Two loops with a stride of the grid, one inside the other.
#include <cstdio>
#include <cstring>

__global__ void k(int *out, int n) {
  for (int i = blockIdx.y; i < n; i += gridDim.y)
    for (int j = blockIdx.y; j < n; j += gridDim.y) atomicAdd(&out[i], 1);
}

static void launch(int *out, int argc) { k<<<dim3(1, 70000), 1>>>(out, 70000); }

int main(int argc, char **) {
  const int cells = 70000;
  int *o;
  cudaMallocManaged(&o, (cells + 70000) * 4);
  memset(o, 0, (cells + 70000) * 4);
  launch(o, argc);
  bool ok = cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess;
  for (int i = 0; ok && i < cells + 70000; ++i) ok = o[i] == (i < cells ? int(1) : 0);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
