// expect: fix cuda-oversized-launch
// flags: -std=c++17
// Launchers that are called through pointers, some of them from a table as well.
#include <cstdio>
#include <utility>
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
__global__ void unguarded(int *out) {
  atomicAdd(out + blockIdx.x * blockDim.x + threadIdx.x, 1);
}
__global__ void rows(int *out, int width) {
  atomicAdd(out + blockIdx.y * width + threadIdx.x, 1);
}

void inOneBlock(int n) { guarded<<<1, n>>>(hits, n); }
void inBlocks(int blocks, int threads) { unguarded<<<blocks, threads>>>(hits); }
void inRows(int height, int width) { rows<<<dim3(1, height), width>>>(hits, width); }

template <typename Launcher, typename... Arguments>
void forwardTo(Launcher &&launcher, Arguments &&...arguments) {
  launcher(std::forward<Arguments>(arguments)...);
}

struct Plan {
  void (*launch)(int, int);
  int height;
};

int main(int argc, char **) {
  cudaMalloc(&hits, kRoom * sizeof(int));
  cudaMemset(hits, 0, kRoom * sizeof(int));

  forwardTo(inOneBlock, 3001);
  expectOnce(3001, "reference");

  const int threads = 2048;
  auto *pointer = &inBlocks;
  (*pointer)(3, threads);
  expectOnce(3 * 2048, "dereferenced");

  const Plan plan = {inRows, 70000};
  plan.launch(plan.height, 8);
  expectOnce(560000, "member");

  // The fixes have to hold for calls that the analysis cannot follow.
  void (*const table[])(int, int) = {inRows, inBlocks};
  for (int turn = 0; turn < 2; ++turn) {
    table[(argc + turn) % 2](7, 100);
    expectOnce(700, "table");
  }
  std::puts(ok ? "PASS" : "FAIL");
  return !ok;
}
