// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The elements of a vector are aligned to pages.
#include <cstdio>
#include <cstdlib>
#include <cstdint>
#include <vector>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

struct alignas(4096) Page { int first; };
int main() {
  int *other;
  cudaMallocManaged(&other, 4);
  std::vector<Page> pages(2);
  set<<<1, 1>>>(&pages[0].first, 7);
  volatile uintptr_t low = 0;
  char text[32];
  snprintf(text, sizeof text, "%p", (void *)pages.data());
  low = strtoull(text, nullptr, 16) % 4096;
  const int status = !(pages[0].first == 7 && low == 0);
  puts(status ? "FAIL" : "PASS");
  return status;
}
