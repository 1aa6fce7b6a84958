// expect: fix cuda-oversized-launch
// flags: -std=c++17 -rdc=true
// A kernel launches an oversized child.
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

__global__ void child(int *out, int n) {
  int i = threadIdx.x;
  if (i < n) atomicAdd(out + i, 1);
}
__global__ void rows(int *out, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) atomicAdd(out + i, 1);
}
__global__ void parent(int *out, int n) {
  child<<<1, n>>>(out, n);
  rows<<<1, n>>>(out + n, n);
}

void run(int) {
  parent<<<1, 1>>>(hits, 3001);
  expectOnce(6002, "children");
}

int main(int argc, char **) {
  cudaMalloc(&hits, kRoom * sizeof(int));
  cudaMemset(hits, 0, kRoom * sizeof(int));
  run(argc);
  std::puts(ok ? "PASS" : "FAIL");
  return !ok;
}
