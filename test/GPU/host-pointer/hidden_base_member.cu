// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A lambda reads a base's member that the class hides.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}

template <class F> __global__ void run(F f) { f(); }
struct Layer { int size = 7; };
struct Padded : Layer {
  int size = 8;
  void go(int *out) { run<<<1, 1>>>([=] __device__() { *out = Layer::size; }); }
};
int main() {
  int *out;
  cudaMallocManaged(&out, sizeof(int));
  Padded layer;
  layer.go(out);
  cudaDeviceSynchronize();
  const int status = *out != 7;
  puts(status ? "FAIL" : "PASS");
  return status;
}
