// expect: fix cuda-oversized-launch
// flags: -std=c++17
// Grids that pass 65535 along y or z, with and without a free axis.
#include <cmath>
#include <cstdio>
#include <vector>

constexpr int kRoom = 1 << 21;
int *hits;
bool ok = true;

// Checks that each of the first n elements was visited once, and no other.
void expectOnce(int n, const char *what) {
  std::vector<int> got(kRoom);
  bool same = cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess;
  cudaMemcpy(got.data(), hits, kRoom * sizeof(int), cudaMemcpyDeviceToHost);
  cudaMemset(hits, 0, kRoom * sizeof(int));
  for (int i = 0; i < kRoom; ++i) same = same && got[i] == (i < n);
  if (!same) std::printf("wrong: %s\n", what);
  ok = ok && same;
}

__global__ void rowsOnly(int *out) { atomicAdd(out + blockIdx.y * blockDim.x + threadIdx.x, 1); }
__global__ void image(int *out, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= w || y >= h) return;
  atomicAdd(out + y * w + x, 1);
}
__global__ void striding(int *out, int rows) {
  for (int row = blockIdx.y; row < rows; row += gridDim.y) atomicAdd(out + row * gridDim.x + blockIdx.x, 1);
}
__global__ void allAxes(int *out) {
  __shared__ int base;
  if (threadIdx.x == 0) base = ((blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x) * 2;
  __syncthreads();
  atomicAdd(out + base + threadIdx.x, 1);
}
__global__ void volume(int *out, int nx, int ny, int nz) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y;
  int z = blockIdx.z;
  if (x >= nx || y >= ny || z >= nz) return;
  if (out == nullptr) return;
  atomicAdd(out + (z * ny + y) * nx + x, 1);
}
__global__ void batched(int *out, int nx) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  if (x < nx) atomicAdd(out + (x * gridDim.y + blockIdx.y) * gridDim.z + blockIdx.z, 1);
}

void launchImage(int w, int h) {
  dim3 block(32, 2);
  dim3 grid((w + block.x - 1) / block.x, (h + block.y - 1) / block.y);
  image<<<grid, block>>>(hits, w, h);
}

void run(int argc) {
  rowsOnly<<<dim3(1, 70001), 4>>>(hits);
  expectOnce(280004, "free x");
  dim3 few(1, 9);
  rowsOnly<<<few, 4>>>(hits);
  expectOnce(36, "free x again");

  launchImage(40, 30);
  expectOnce(1200, "small image");
  launchImage(3, 200000 + argc);
  expectOnce(3 * (200000 + argc), "tall image");

  dim3 tall(2, 100000);
  striding<<<tall, 1>>>(hits, 100000);
  expectOnce(200000, "stride");

  allAxes<<<dim3(2, 3, 70001), 2>>>(hits);
  expectOnce(12 * 70001, "all axes");
  allAxes<<<5, 2>>>(hits);
  expectOnce(10, "all axes again");

  volume<<<dim3(argc + 1, 2, 70000 + argc), 2>>>(hits, 3, 2, 70000 + argc);
  expectOnce(6 * (70000 + argc), "volume");

  dim3 grid(argc + 1, 2, 131072 + argc);
  batched<<<grid, 2>>>(hits, 3);
  expectOnce(6 * (131072 + argc), "batched");
  batched<<<dim3(2, 2, 2), 2>>>(hits, 3);
  expectOnce(12, "batched again");
}

int main(int argc, char **) {
  cudaMalloc(&hits, kRoom * sizeof(int));
  cudaMemset(hits, 0, kRoom * sizeof(int));
  run(argc);
  std::puts(ok ? "PASS" : "FAIL");
  return !ok;
}
