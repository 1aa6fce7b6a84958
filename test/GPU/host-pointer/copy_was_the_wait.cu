// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// An asynchronous copy to pageable memory blocks, and the program counts on it.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

__device__ int total;
__global__ void produce(int *flag) { slow(); total = 3; *flag = 1; }
__global__ void twice(int *p) { *p *= 2; }
int main() {
  int *flag;
  cudaMallocManaged(&flag, 4);
  *flag = 0;
  int *h = (int *)calloc(1, 4);
  produce<<<1, 1>>>(flag);
  cudaMemcpyFromSymbolAsync(h, total, 4);
  const int seen = *flag;
  twice<<<1, 1>>>(h);
  const bool ok = seen == 1 && *h == 6;
  free(h);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
