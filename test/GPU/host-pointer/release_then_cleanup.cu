// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// An error path releases and jumps to the common cleanup.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

int main(int argc, char **) {
  int *h = (int *)calloc(64, sizeof(int));
  try {
    if (argc > 0) {
      cudaFree(h);
      throw 1;
    }
  } catch (int) {
    cudaFree(h);
  }
  const int status = 0;
  puts(status ? "FAIL" : "PASS");
  return status;
}
