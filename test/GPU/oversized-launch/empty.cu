// expect: fix cuda-oversized-launch
// flags: -std=c++17
// Sizes of zero: truncating divisions, a tail launch, an empty input and an unused axis.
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
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(out + i, 1);
}
__device__ void visit(int *out, int i, int n) {
  if (i >= n) return;
  atomicAdd(out + i, 1);
}
__global__ void guardInCallee(int *out, int n) { visit(out, blockIdx.x * blockDim.x + threadIdx.x, n); }
__global__ void plane(int *out) { atomicAdd(out + threadIdx.y * blockDim.x + threadIdx.x, 1); }

void truncating(int n) {
  int blocks = n / 256;
  guarded<<<blocks, 256>>>(hits, n);
}
void withTail(int n) {
  guarded<<<n / 256, 256>>>(hits, n);
  guarded<<<1, n % 256>>>(hits + n - n % 256, n % 256);
}
void maybeEmpty(int n) {
  guarded<<<(n + 127) / 128, 128>>>(hits, n);
}

void run(int) {
  truncating(1000);
  expectOnce(1000, "short");
  truncating(100);
  expectOnce(100, "zero");

  withTail(100);
  expectOnce(100, "only a tail");
  withTail(512);
  expectOnce(512, "no tail");

  maybeEmpty(0);
  expectOnce(0, "empty");
  maybeEmpty(200);
  expectOnce(200, "not empty");

  const int n = 90;
  guardInCallee<<<ceil(n / 128), 128>>>(hits, n);
  expectOnce(n, "ceil of an integer");
  guarded<<<n >> 7, 128>>>(hits, n);
  expectOnce(n, "shift");

  dim3 block(8, 8, 0);
  plane<<<1, block>>>(hits);
  expectOnce(64, "unused axis");
}

int main(int argc, char **) {
  cudaMalloc(&hits, kRoom * sizeof(int));
  cudaMemset(hits, 0, kRoom * sizeof(int));
  run(argc);
  std::puts(ok ? "PASS" : "FAIL");
  return !ok;
}
