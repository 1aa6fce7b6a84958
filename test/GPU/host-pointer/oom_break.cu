// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A `break` on another call's error leads to the host's read.
#include <cstdio>
#include <cstdlib>

__global__ void slow(int *p) { for (int i = 0; i < 1000; ++i) __nanosleep(100000); p[threadIdx.x] += 1; }
static int run() {
  int *p = (int *)calloc(4, sizeof(int));
  int rounds = 0;
  for (size_t n = 1 << 20;; n <<= 10) {
    slow<<<1, 4>>>(p);
    ++rounds;
    void *scratch;
    if (cudaMalloc(&scratch, n) != cudaSuccess) {
      cudaGetLastError(); // out of memory: stop here
      break;
    }
    printf("%d\n", p[0]);
    cudaFree(scratch);
  }
  int r = p[3];
  free(p);
  return r != rounds;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
