// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// std::exchange makes a local array the front buffer.
#include <cstdio>
#include <cstdlib>
#include <utility>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

int main() {
  int back[4] = {};
  int *front = nullptr;
  std::exchange(front, back);
  set<<<1, 1>>>(back, 7);
  const bool ok = front[0] == 7;
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
