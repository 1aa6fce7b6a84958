// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A function object inherits the operator that keeps an element.
#include <cstdio>
#include <cstdlib>
#include <algorithm>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

int *largest;
struct Finder { void operator()(int &x) const { if (!largest || x > *largest) largest = &x; } };
struct NamedFinder : Finder { const char *name = "max"; };
int main() {
  int values[3] = {1, 3, 2};
  std::for_each(values, values + 3, NamedFinder());
  set<<<1, 1>>>(values + 1, 7);
  const bool ok = *largest == 7;
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
