// RUN: %check_cutidy %s %t --strict -- -std=c++17
// RUN: %check_cutidy %s %t --prefix=DEFAULT -- -std=c++17
#include <algorithm>
#include <cassert>
#include <cstdlib>
#include <vector>

__global__ void one(float *p, int n) {
  int i = threadIdx.x;
  if (i < n)
    p[i] = 1;
}
__global__ void image(float *p, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < w && y < h)
    p[y * w + x] = 1;
}
__global__ void planes(float *p) { p[blockIdx.z * 32 + threadIdx.x] = 1; }
__global__ void plain(float *p) { p[threadIdx.x] = 1; }

void block(float *p, int n) {
  one<<<1, n>>>(p, n);
  // CHECK: :[[@LINE-1]]:12: warning: launch fails on large inputs: the number of threads in a block passes the limit of 1024 once 'n' reaches 1025 [cuda-oversized-launch]
  // CHECK: :[[@LINE-3]]:26: note: 'n' has no upper bound
}

void rows(float *p, char **argv) {
  const int w = atoi(argv[1]), h = atoi(argv[2]);
  image<<<dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)>>>(p, w, h);
  // CHECK: :[[@LINE-1]]:11: warning: launch fails on large inputs: grid.y passes the limit of 65535 once 'h' reaches 1048561
}

void product(float *p, int batch, int channels) {
  planes<<<dim3(1, 1, batch * channels), 32>>>(p);
  // CHECK: :[[@LINE-1]]:12: warning: launch fails on large inputs: grid.z passes the limit of 65535 once 'batch * channels' reaches 65536
}

void bounded(float *p, int a, int b, int c, int d, int e, const std::vector<int> &v) {
  plain<<<1, std::min(a, 1024)>>>(p);
  assert(b <= 512);
  plain<<<1, 2 * b>>>(p);
  plain<<<1, c < 256 ? c : 256>>>(p);
  if (d * e > 1024 || v.size() > 1024)
    return;
  plain<<<1, dim3(d, e)>>>(p);
  plain<<<1, v.size()>>>(p);
}

void flagged(float *p, int n, int m) {
  bool ok = p != nullptr;
  if (n > 1024)
    ok = false;
  int failed = 0;
  if (m > 1024)
    failed = 2;
  if (!ok || failed)
    return;
  plain<<<1, n>>>(p);
  plain<<<1, m>>>(p);
}

void counted(float *p, const int *onDevice) {
  int *counters;
  cudaMallocHost(&counters, 2 * sizeof(int));
  cudaMemcpy(counters, onDevice, 2 * sizeof(int), cudaMemcpyDeviceToHost);
  const int size = counters[1];
  plain<<<1, size>>>(p);
}

void tuned(float *p, int n, int blockSize, dim3 shape) {
  plain<<<n, blockSize>>>(p);
  plain<<<shape, shape>>>(p);
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, 0);
  plain<<<1, properties.maxThreadsPerBlock>>>(p);
  plain<<<1, std::min(n, properties.maxThreadsPerBlock)>>>(p);
  if (n <= properties.maxThreadsPerBlock)
    plain<<<1, n>>>(p);
  int least, size;
  cudaOccupancyMaxPotentialBlockSize(&least, &size, plain);
  plain<<<least, size>>>(p);
}

// With this the run holds a whole program, so its kernels may change.
int main() {}
