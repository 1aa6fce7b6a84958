// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The pointer is freed by its cleanup attribute.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

static void freep(void *p) { free(*(void **)p); }
int main() {
  __attribute__((cleanup(freep))) int *p = (int *)calloc(4, sizeof(int));
  set<<<1, 1>>>(p, 7);
  const int status = p[0] != 7;
  puts(status ? "FAIL" : "PASS");
  return status;
}
