// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A stream callback gets the buffer and frees it.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

static int seen;
static void CUDART_CB done(cudaStream_t, cudaError_t, void *data) {
  seen = *(int *)data;
  free(data);
}
int main() {
  cudaStream_t s;
  cudaStreamCreate(&s);
  int *p = (int *)malloc(sizeof(int));
  set<<<1, 1, 0, s>>>(p, 7);
  cudaStreamAddCallback(s, done, p, 0);
  cudaStreamSynchronize(s);
  const int status = seen != 7;
  puts(status ? "FAIL" : "PASS");
  return status;
}
