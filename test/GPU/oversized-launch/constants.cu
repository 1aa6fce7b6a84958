// expect: fix cuda-oversized-launch
// flags: -std=c++17
// Blocks that come from a constant, with grids that follow from it in many ways.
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

#define TPB 2048
#define DIV_UP(a, b) (((a) + (b) - 1) / (b))
#define LAUNCH(kernel, n, ...) kernel<<<DIV_UP(n, TPB), TPB>>>(__VA_ARGS__)
#define TILE 64
constexpr unsigned kWide = 1u << 12;
enum { EDGE = 16 };

int ceilDiv(int a, int b) { return (a + b - 1) / b; }
__device__ int globalId() { return blockIdx.x * blockDim.x + threadIdx.x; }

__global__ void first(int *out, int n) {
  if (globalId() < n) atomicAdd(out + globalId(), 1);
}
__global__ void second(int *out, int n) {
  int tx = threadIdx.x, bx = blockIdx.x;
  int i = tx + blockDim.x * bx;
  if (i >= n) return;
  atomicAdd(out + i, 1);
}
__global__ void tiled(int *out, int w, int h) {
  int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
  if (x < w && y < h) atomicAdd(out + y * w + x, 1);
}
__global__ void cube(int *out, int3 size) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  int z = blockIdx.z * blockDim.z + threadIdx.z;
  const bool inside = x < size.x && y < size.y && z < size.z;
  if (inside) atomicAdd(out + (z * size.y + y) * size.x + x, 1);
}
__global__ void third(int *out, int n) {
  size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < size_t(n)) atomicAdd(out + i, 1);
}
__global__ void unguarded(int *out) { atomicAdd(out + blockIdx.x * blockDim.x + threadIdx.x, 1); }

template <int Threads> void withTemplate(int n) { third<<<(n + Threads - 1) / Threads, Threads>>>(hits, n); }
void withArgument(int n, int threads) { second<<<(n - 1) / threads + 1, threads>>>(hits, n); }

void run(int argc) {
  const int n = 10006 + argc;
  LAUNCH(first, n, hits, n);
  expectOnce(n, "macro");
  LAUNCH(first, 77, hits, 77);
  expectOnce(77, "macro again");

  third<<<ceil(n / float(kWide)), kWide>>>(hits, n);
  expectOnce(n, "ceil");

  tiled<<<dim3(ceilDiv(300, TILE), ceilDiv(70, TILE)), dim3(TILE, TILE)>>>(hits, 300, 70);
  expectOnce(21000, "pitch");

  dim3 block{EDGE, EDGE, EDGE};
  dim3 grid = dim3(ceilDiv(33, block.x), ceilDiv(20, block.y), ceilDiv(50, block.z));
  cube<<<grid, block>>>(hits, int3{33, 20, 50});
  expectOnce(33000, "cube");

  // The buffer is padded to whole blocks, and the padding counts.
  int padded = 1536;
  unguarded<<<ceilDiv(4000, padded), padded>>>(hits);
  expectOnce(4608, "padded");

  withTemplate<256>(n);
  expectOnce(n, "small template");
  withTemplate<2048>(n);
  expectOnce(n, "large template");

  withArgument(n, 128);
  expectOnce(n, "small argument");
  withArgument(n, 4096);
  expectOnce(n, "large argument");
}

int main(int argc, char **) {
  cudaMalloc(&hits, kRoom * sizeof(int));
  cudaMemset(hits, 0, kRoom * sizeof(int));
  run(argc);
  std::puts(ok ? "PASS" : "FAIL");
  return !ok;
}
