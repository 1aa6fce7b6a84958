// expect: fix cuda-oversized-launch
// flags: -std=c++17
// Oversized launches through the runtime API, macros, a generic launcher, a class and a lambda.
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

#define CHECK(call) do { if ((call) != cudaSuccess) ok = false; } while (0)
#define FOR_ALL(kernel, n) kernel<<<((n) + 2047) / 2048, 2048>>>(hits, n)
#define WITH(kernel, grid, block, ...) kernel<<<grid, block>>>(__VA_ARGS__)

template <int Tag> __global__ void guarded(int *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(out + i, 1);
}
__global__ void viaApi(int *out) { atomicAdd(out + threadIdx.x, 1); }
__global__ void viaConfig(int *out) { atomicAdd(out + blockIdx.x * blockDim.x + threadIdx.x, 1); }
__global__ void striding(int *out, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) atomicAdd(out + i, 1);
}
__global__ void other(int *out, int n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < unsigned(n)) atomicAdd(out + i, 1);
}
__global__ void another(int *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (n > i) atomicAdd(out + i, 1);
}
__global__ void __launch_bounds__(96) bounded(int *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(out + i, 1);
}
template <typename T> __global__ void staged(T *out, int words) {
  extern __shared__ int stage[];
  stage[words - 1] = 1;
  __syncthreads();
  atomicAdd(out + threadIdx.x, stage[words - 1]);
}

template <typename Kernel, typename... Args> void launch(Kernel kernel, dim3 grid, dim3 block, Args... args) {
  kernel<<<grid, block>>>(args...);
}

struct Filler {
  int n, threads;
  Filler(int n) : n(n), threads(3000) {}
  dim3 grid() const { return dim3((n + threads - 1) / threads); }
  void fill() const { bounded<<<grid(), threads>>>(hits, n); }
};

void launchStaged(int words) { staged<<<1, 32, words * sizeof(int)>>>(hits, words); }

void run(int) {
  FOR_ALL(guarded<0>, 5000);
  expectOnce(5000, "macro body");
  FOR_ALL(guarded<1>, 9);
  expectOnce(9, "macro body again");
  WITH(guarded<2>, 2, 4096, hits, 8000);
  expectOnce(8000, "macro arguments");

  void *args[] = {&hits};
  CHECK(cudaLaunchKernel((void *)viaApi, dim3(1), dim3(3000), args));
  expectOnce(3000, "runtime");

  int n = 50000;
  void *more[] = {&hits, &n};
  CHECK(cudaLaunchCooperativeKernel((void *)striding, 4, 2048, more));
  expectOnce(n, "cooperative");

  cudaLaunchConfig_t config = {};
  config.gridDim = 2;
  config.blockDim = 2048;
  CHECK(cudaLaunchKernelEx(&config, viaConfig, hits));
  expectOnce(4096, "extended");

  launch(other, 3, 2000, hits, 5500);
  expectOnce(5500, "launcher");
  launch(another, 2, 64, hits, 100);
  expectOnce(100, "launcher again");

  Filler filler(7001);
  filler.fill();
  expectOnce(7001, "class");

  auto sweep = [&](int threads) { guarded<3><<<(n + threads - 1) / threads, threads>>>(hits, n); };
  for (int threads = 256; threads <= 2048; threads *= 2) {
    sweep(threads);
    expectOnce(n, "sweep");
  }

  launchStaged(20000);
  expectOnce(32, "opt-in");
  launchStaged(10);
  expectOnce(32, "no opt-in needed");
  staged<<<1, 32, 40000>>>(hits, 10000);
  expectOnce(32, "still allowed");
}

int main(int argc, char **) {
  cudaMalloc(&hits, kRoom * sizeof(int));
  cudaMemset(hits, 0, kRoom * sizeof(int));
  run(argc);
  std::puts(ok ? "PASS" : "FAIL");
  return !ok;
}
