// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A reference moves the index of the stream.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

struct Ring { cudaStream_t streams[2]; int turn; };
int main() {
  Ring ring = {};
  int &turn = ring.turn;
  cudaStreamCreate(&ring.streams[0]);
  cudaStreamCreate(&ring.streams[1]);
  int *p = (int *)calloc(1, sizeof(int));
  set<<<1, 1, 0, ring.streams[ring.turn]>>>(p, 7);
  turn ^= 1;
  cudaStreamSynchronize(ring.streams[ring.turn]);
  const bool ok = *p == 7;
  free(p);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
