// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A C-style base struct frees the buffer.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

struct Header { void *data; };
struct IntArray { int *data; int n; };
static void destroy(void *object) { free(((Header *)object)->data); }
int main() {
  IntArray a;
  a.data = (int *)calloc(4, sizeof(int));
  set<<<1, 1>>>(a.data, 7);
  const bool ok = a.data[0] == 7;
  destroy(&a);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
