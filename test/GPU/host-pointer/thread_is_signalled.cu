// expect: warn cuda-host-pointer
// flags: -std=c++17
// A thread that is running already is told to read the result.
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <thread>

// Stands in for a long computation.
__device__ void linger() {
  for (const long long start = clock64(); clock64() - start < 40000000;) {}
}

__global__ void twice(int *p) {
  linger();
  p[threadIdx.x] *= 2;
}

int main() {
  int *p = (int *)calloc(4, sizeof(int));
  std::atomic<bool> go(false);
  bool ok = false;
  std::thread reader([&] { while (!go) {} ok = p[1] == 6; });
  p = (int *)calloc(4, sizeof(int));
  p[1] = 3;
  twice<<<1, 4>>>(p);
  go = true;
  reader.join();
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
