// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A std::function launches on the object that it gets.
#include <cstdio>
#include <cstdlib>
#include <functional>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

struct Item { int v; };
__global__ void clear(Item *i) { i->v = 0; }
int main() {
  std::function<void(Item &)> stage = [](Item &i) { set<<<1, 1>>>(&i.v, 7); };
  Item item;
  clear<<<1, 1>>>(&item);
  cudaDeviceSynchronize();
  stage(item);
  const int status = item.v != 7;
  puts(status ? "FAIL" : "PASS");
  return status;
}
