// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A loop over the user's own container keeps an element.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

struct Buffer {
  int *data; int n;
  int *begin() { return data; }
  int *end() { return data + n; }
};
int main() {
  Buffer b;
  b.n = 4;
  b.data = (int *)calloc(4, sizeof(int));
  int *slot = nullptr;
  for (int &x : b)
    if (!slot && x == 0) slot = &x;
  set<<<1, 1>>>(b.data, 7);
  const bool ok = *slot == 7;
  free(b.data);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
