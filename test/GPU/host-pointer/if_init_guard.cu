// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A guard in the head of an if reads the result.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

struct Check {
  Check(const int *p, bool *ok) : p(p), ok(ok) {}
  ~Check() { *ok = p[0] == 7; }
  const int *p; bool *ok;
};
int main(int argc, char **) {
  int *p = (int *)calloc(4, sizeof(int));
  bool ok = false;
  if (Check check(p, &ok); argc > 0) {
    set<<<1, 1>>>(p, 7);
  }
  free(p);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
