// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// One kernel writes a local and the next reads it by reference.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

__global__ void use(const int &n, int *out) { *out = n; }
int main() {
  int *out;
  cudaMallocManaged(&out, 4);
  int n = 0;
  set<<<1, 1>>>(&n, 7);
  use<<<1, 1>>>(n, out);
  cudaDeviceSynchronize();
  const int status = *out != 7;
  puts(status ? "FAIL" : "PASS");
  return status;
}
