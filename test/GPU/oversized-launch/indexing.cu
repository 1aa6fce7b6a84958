// expect: fix cuda-oversized-launch
// flags: -std=c++17
// Kernels that index by threadIdx alone or use blockDim as a pitch, some with a second launch.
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

__global__ void guarded(int *out, int n) {
  int i = threadIdx.x;
  if (i < n) atomicAdd(out + i, 1);
}
__global__ void rowPerBlock(int *out) {
  const int row = blockIdx.x, col = threadIdx.x;
  atomicAdd(out + col * gridDim.x + row, col < blockDim.x);
}
__global__ void primeRow(int *out);
__global__ void square(int *out) { atomicAdd(out + threadIdx.y * blockDim.x + threadIdx.x, 1); }
__global__ void flattened(int *out, int n) {
  int local = threadIdx.y * blockDim.x + threadIdx.x;
  int i = blockIdx.x * (blockDim.x * blockDim.y) + local;
  if (i < n) atomicAdd(out + i, 1);
}
__global__ void blockStride(int *out, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) atomicAdd(out + blockIdx.x * n + i, 1);
}
__global__ void gridStride(int *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int stride = blockDim.x * gridDim.x;
  while (i < n) {
    atomicAdd(out + i, 1);
    i += stride;
  }
}
__device__ void visit(int *out) { atomicAdd(out + threadIdx.x, 1); }
__global__ void inCallee(int *out) { visit(out); }
template <typename T> __global__ void anySize(T *out) { atomicAdd(out + threadIdx.x, T(1)); }
__global__ void twoEach(int *out) {
  int i = blockIdx.x * blockDim.x * 2 + threadIdx.x;
  atomicAdd(out + i, 1);
  atomicAdd(out + i + blockDim.x, 1);
}
__global__ void chunk(int *out, int offset, int n) {
  int i = offset + blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(out + i, 1);
}
__global__ void matrix(int *out, int w, int h) {
  if (threadIdx.x < w && threadIdx.y < h) atomicAdd(out + threadIdx.y * w + threadIdx.x, 1);
}

void launchGuarded(int n) { guarded<<<1, n>>>(hits, n); }
void launchAnySize(int n) { anySize<<<1, n>>>(hits); }

void run(int argc) {
  for (int n : {100, 1024, 5003}) {
    launchGuarded(n);
    expectOnce(n, "guarded");
  }

  int rows = 5, cols = 3000;
  rowPerBlock<<<rows, cols>>>(hits);
  expectOnce(15000, "rows");
  rowPerBlock<<<7, 64>>>(hits);
  expectOnce(448, "rows again");

  primeRow<<<3, 2003>>>(hits);
  expectOnce(6009, "prime");
  primeRow<<<4, 50>>>(hits);
  expectOnce(200, "prime again");

  dim3 side(50, 50);
  square<<<1, side>>>(hits);
  expectOnce(2500, "square");

  flattened<<<3, dim3(64, 32)>>>(hits, 6000);
  expectOnce(6000, "flattened");

  const int width = 4998 + argc;
  blockStride<<<3, width>>>(hits, width);
  expectOnce(3 * width, "block stride");
  gridStride<<<2, width>>>(hits, 100000);
  expectOnce(100000, "grid stride");

  inCallee<<<1, 4096>>>(hits);
  expectOnce(4096, "callee");

  launchAnySize(10);
  expectOnce(10, "small");
  launchAnySize(1500 + argc);
  expectOnce(1500 + argc, "large");

  twoEach<<<3, 2048>>>(hits);
  expectOnce(12288, "two each");

  // The guard is for the whole array, and would let surplus threads through.
  for (int offset = 0; offset < 6000; offset += 1500) chunk<<<1, 1500>>>(hits, offset, 6000);
  expectOnce(6000, "chunks");

  int w = 60 + argc, h = 47;
  matrix<<<1, dim3(w, h)>>>(hits, w, h);
  expectOnce(w * h, "matrix");
}

__global__ void primeRow(int *out) { atomicAdd(out + threadIdx.x * gridDim.x + blockIdx.x, blockDim.x > threadIdx.x); }

int main(int argc, char **) {
  cudaMalloc(&hits, kRoom * sizeof(int));
  cudaMemset(hits, 0, kRoom * sizeof(int));
  run(argc);
  std::puts(ok ? "PASS" : "FAIL");
  return !ok;
}
