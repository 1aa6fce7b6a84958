// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The kernel waits for the host's word, but gives up after a while.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

__global__ void serve(volatile int *box) {
  const long long start = clock64();
  while (!box[0] && clock64() - start < 2000000000) {}
  box[1] = box[0];
}
int main() {
  int *box = (int *)calloc(2, 4);
  serve<<<1, 1>>>(box);
  *(volatile int *)box = 7;
  cudaDeviceSynchronize();
  const bool ok = box[1] == 7;
  free(box);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
