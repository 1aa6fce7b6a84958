// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A getter gives the current stream.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

cudaStream_t streams[2];
int turn;
cudaStream_t current() { return streams[turn]; }
int main() {
  cudaStreamCreate(&streams[0]);
  cudaStreamCreate(&streams[1]);
  int *p = (int *)calloc(1, sizeof(int));
  set<<<1, 1, 0, current()>>>(p, 7);
  turn ^= 1;
  cudaStreamSynchronize(current());
  const bool ok = *p == 7;
  free(p);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
