// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The kernel is instantiated explicitly.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}

template <class T> __global__ void use(const T &v, T *out) { *out = v; }
template __global__ void use<int>(const int &, int *);
int main() {
  int *out, v = 7;
  cudaMallocManaged(&out, sizeof(int));
  use<<<1, 1>>>(v, out);
  cudaDeviceSynchronize();
  const int status = *out != 7;
  puts(status ? "FAIL" : "PASS");
  return status;
}
