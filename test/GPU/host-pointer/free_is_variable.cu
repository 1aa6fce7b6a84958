// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A variable hides `free`.
#include <cstdio>
#include <cstdlib>
static int run() {
  size_t free, total;
  cudaMemGetInfo(&free, &total);
  int *h = (int *)malloc(16);
  h[0] = 0;
  int r = h[0];
  cudaFree(h);
  return r;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
