// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The object that owns a member vector is moved.
#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

struct Batch { std::vector<int> items; };
__global__ void bump(Batch *b) { slow(); b->items[0] += 1; }
int main() {
  Batch pending;
  Batch *work = new Batch;
  pending.items.push_back(6);
  *work = std::move(pending);
  bump<<<1, 1>>>(work);
  cudaDeviceSynchronize();
  const bool ok = work->items[0] == 7 && pending.items.empty();
  delete work;
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
