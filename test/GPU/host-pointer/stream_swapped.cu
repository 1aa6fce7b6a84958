// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// Double buffering swaps the streams behind a reference.
#include <cstdio>
#include <cstdlib>
#include <utility>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

int main() {
  cudaStream_t streams[2];
  cudaStreamCreate(&streams[0]);
  cudaStreamCreate(&streams[1]);
  cudaStream_t &front = streams[0];
  int *p = (int *)calloc(1, sizeof(int));
  set<<<1, 1, 0, front>>>(p, 7);
  std::swap(streams[0], streams[1]);
  cudaStreamSynchronize(front);
  const bool ok = *p == 7;
  free(p);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
