// expect: fix cuda-oversized-launch
// flags: -std=c++17
// Blocks are made of the device's limits, which hold one at a time but not together.
#include <cstdio>
#include <vector>

__global__ void count(int *cells, int w, int h) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < w && y < h) atomicAdd(&cells[y * w + x], 1);
}

void largestAxes(int *cells, int w, int h) {
  cudaDeviceProp gpu;
  cudaGetDeviceProperties(&gpu, 0);
  const dim3 block(gpu.maxThreadsDim[0], gpu.maxThreadsDim[1]);
  const dim3 grid((w + block.x - 1) / block.x, (h + block.y - 1) / block.y);
  count<<<grid, block>>>(cells, w, h);
}

void squareOfTheTotal(int *cells, int w, int h) {
  cudaDeviceProp gpu;
  cudaGetDeviceProperties(&gpu, 0);
  const int side = gpu.maxThreadsPerBlock / 8;
  count<<<dim3((w + side - 1) / side, (h + side - 1) / side), dim3(side, side)>>>(cells, w, h);
}

void withinTheTotal(int *cells, int w, int h) {
  cudaDeviceProp gpu;
  cudaGetDeviceProperties(&gpu, 0);
  const dim3 block(gpu.warpSize, gpu.maxThreadsPerBlock / gpu.warpSize);
  count<<<dim3(w / block.x + 1, h / block.y + 1), block>>>(cells, w, h);
}

int main() {
  const int w = 1100, h = 70;
  std::vector<int> got(w * h);
  int *cells;
  cudaMalloc(&cells, got.size() * sizeof(int));
  cudaMemset(cells, 0, got.size() * sizeof(int));
  largestAxes(cells, w, h);
  squareOfTheTotal(cells, w, h);
  withinTheTotal(cells, w, h);
  cudaMemcpy(got.data(), cells, got.size() * sizeof(int), cudaMemcpyDeviceToHost);
  const bool ok = cudaGetLastError() == cudaSuccess && got == std::vector<int>(w * h, 3);
  std::puts(ok ? "PASS" : "FAIL");
  return !ok;
}
