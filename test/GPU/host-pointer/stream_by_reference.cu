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
  cudaStream_t cur, next;
  cudaStreamCreate(&cur);
  cudaStreamCreate(&next);
  auto flip = [&] { cudaStream_t t = cur; cur = next; next = t; };
  int *p = (int *)calloc(4, sizeof(int));
  set<<<1, 1, 0, cur>>>(p, 7);
  flip();
  cudaStreamSynchronize(cur);
  const bool ok = p[0] == 7;
  free(p);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
