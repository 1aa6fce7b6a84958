// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A loop converts each element to a view.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

struct Cell { int v; };
struct View { const Cell *c; View() : c(nullptr) {} View(const Cell &c) : c(&c) {} };
int main() {
  Cell cells[2] = {};
  View last;
  for (View v : cells) last = v;
  set<<<1, 1>>>(&cells[1].v, 7);
  const int seen = last.c->v;
  const int status = seen != 7;
  puts(status ? "FAIL" : "PASS");
  return status;
}
