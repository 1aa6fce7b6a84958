// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// An allocation fails while the kernel runs, and the handler reads.
#include <cstdio>
#include <cstdlib>
#include <new>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

char *scratch;
int main(int argc, char **) {
  int *p = (int *)calloc(1, sizeof(int));
  int seen = 0;
  try {
    set<<<1, 1>>>(p, 7);
    scratch = new char[size_t(argc) << 60];
    cudaDeviceSynchronize();
  } catch (const std::bad_alloc &) {
    seen = *p;
  }
  free(p);
  const int status = seen != 7;
  puts(status ? "FAIL" : "PASS");
  return status;
}
