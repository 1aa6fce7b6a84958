// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// A pack gives the number of the device.
#include <cstdio>
#include <utility>
template <class... A> bool prefetch(const void *p, size_t n, A... a) { return cudaMemPrefetchAsync(p, n, a...) == cudaSuccess; }
static int run() {
  int *p; cudaMallocManaged(&p, 4096);
  cudaStream_t s; cudaStreamCreate(&s);
  return !prefetch(p, 4096, 0, s);
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
