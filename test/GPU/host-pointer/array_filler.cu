// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The constructor that fills an array reads the result.
#include <cstdio>
#include <cstdlib>

__global__ void inc(int *p) { p[threadIdx.x] += 1; }
static int *g;
static int now() { return g[3]; }
struct Snap { int v; Snap() : v(now()) {} };
static int run() {
  g = (int *)calloc(4, 4);
  inc<<<1, 4>>>(g);
  Snap s[2] = {};
  int r = s[1].v;
  free(g);
  return r != 1;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
