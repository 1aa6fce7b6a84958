// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A pool hands out its streams in turn.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

cudaStream_t pool[2];
cudaStream_t next_stream() { static int i; return pool[i++ % 2]; }
int main() {
  cudaStreamCreate(&pool[0]);
  cudaStreamCreate(&pool[1]);
  int *p = (int *)calloc(1, sizeof(int));
  set<<<1, 1, 0, next_stream()>>>(p, 7);
  cudaStreamSynchronize(next_stream());
  const bool ok = *p == 7;
  free(p);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
