// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A second kernel gets at the memory by a function pointer.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

struct Ctx { int *data; };
__device__ void bump(Ctx c) { slow(); *c.data += 1; }
__device__ void (*action)(Ctx) = bump;
__global__ void run(Ctx c) { action(c); }
int main() {
  Ctx c;
  c.data = (int *)calloc(4, sizeof(int));
  set<<<1, 1>>>(c.data, 7);
  cudaDeviceSynchronize();
  run<<<1, 1>>>(c);
  const bool ok = c.data[0] == 8;
  free(c.data);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
