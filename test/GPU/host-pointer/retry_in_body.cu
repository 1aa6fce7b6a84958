// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The loop tries smaller sizes until one succeeds.
#include <cstdio>
#include <cstdlib>

__global__ void inc(int *p) { p[threadIdx.x] += 1; }

static int run() {
  size_t n = size_t(1) << 38;
  int *d;
  for (;;) {
    if (cudaMalloc(&d, n) == cudaSuccess) break;
    cudaGetLastError();
    n /= 2;
  }
  cudaMemset(d, 0, n);
  inc<<<1, 4>>>(d);
  int r = d[3];
  cudaFree(d);
  return r != 1;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
