// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The function releases, and returns the pointer that its caller reads.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

int *make() {
  int *h = (int *)calloc(64, sizeof(int));
  h[0] = 7;
  cudaFree(h);
  return h;
}
int main() { return *make() != 7; }
