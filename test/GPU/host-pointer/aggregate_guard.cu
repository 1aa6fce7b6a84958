// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// An aggregate's destructor reads the result.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

struct Check { const int *p; bool *ok; ~Check() { *ok = p[0] == 7; } };
int main() {
  int *p = (int *)calloc(4, sizeof(int));
  bool ok = false;
  set<<<1, 1>>>(p, 7);
  { Check check{p, &ok}; }
  free(p);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
