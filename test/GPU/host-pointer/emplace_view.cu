// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// emplace_back makes a view of a local.
#include <cstdio>
#include <cstdlib>
#include <vector>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

struct Totals { int sum; };
struct View { const Totals *t; View(const Totals &t) : t(&t) {} };
int main() {
  Totals totals = {0};
  std::vector<View> views;
  views.emplace_back(totals);
  set<<<1, 1>>>(&totals.sum, 7);
  const int seen = views[0].t->sum;
  const int status = seen != 7;
  puts(status ? "FAIL" : "PASS");
  return status;
}
