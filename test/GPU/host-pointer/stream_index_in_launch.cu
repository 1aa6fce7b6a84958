// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The index of the stream moves in the launch's own statement.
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
  int *p = (int *)calloc(2, sizeof(int));
  int i = 0;
  set<<<1, 1, 0, streams[i]>>>(p + i++, 7);
  cudaStreamSynchronize(streams[i]);
  const bool ok = *p == 7;
  free(p);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
