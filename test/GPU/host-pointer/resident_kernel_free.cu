// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The buffer is freed before the host stops a resident kernel.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

__global__ void monitor(volatile int *stop, int *late) {
  const long long t0 = clock64();
  while (!*stop)
    if (clock64() - t0 > 6000000000LL) { *late = 1; return; }
}
int main() {
  int *flags;
  cudaMallocHost(&flags, 8);
  flags[0] = flags[1] = 0;
  cudaStream_t a;
  cudaStreamCreateWithFlags(&a, cudaStreamNonBlocking);
  int *p = (int *)calloc(4, sizeof(int));
  set<<<1, 1>>>(p, 7);
  cudaDeviceSynchronize();
  monitor<<<1, 1, 0, a>>>(flags, flags + 1);
  const int got = p[0];
  free(p);
  *(volatile int *)flags = got;
  cudaDeviceSynchronize();
  const int status = got != 7 || flags[1];
  puts(status ? "FAIL" : "PASS");
  return status;
}
