// expect: warn cuda-host-pointer
// flags: -std=c++17
// A thread that starts after the launch reads the result.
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

static int *p;
static bool ok;
static void inspect() { ok = p[1] == 6; }

int main() {
  p = (int *)calloc(4, sizeof(int));
  p[1] = 3;
  twice<<<1, 4>>>(p);
  std::thread reader(inspect);
  reader.join();
  free(p);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
