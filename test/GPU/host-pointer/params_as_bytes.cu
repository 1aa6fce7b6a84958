// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The arguments are packed into constant memory as bytes.
#include <cstdio>
#include <cstdlib>
#include <cstring>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}

struct HostParams { int *out; int v; };
struct DeviceParams { int *out; int v; };
__constant__ DeviceParams params;
__global__ void clear(int *p) { *p = 0; }
__global__ void apply() { slow(); *params.out = params.v; }
int main() {
  int *p = (int *)malloc(sizeof(int));
  clear<<<1, 1>>>(p);
  cudaDeviceSynchronize();
  HostParams h = {p, 7};
  cudaMemcpyToSymbol(params, &h, sizeof h);
  apply<<<1, 1>>>();
  const bool ok = *p == 7;
  free(p);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
