// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The stream changes through a reference.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

int main() {
  cudaStream_t streams[2];
  cudaStreamCreate(&streams[0]);
  cudaStreamCreate(&streams[1]);
  cudaStream_t current = streams[0];
  cudaStream_t &active = current;
  int *p = (int *)calloc(1, sizeof(int));
  set<<<1, 1, 0, current>>>(p, 7);
  active = streams[1];
  cudaStreamSynchronize(current);
  const bool ok = *p == 7;
  free(p);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
