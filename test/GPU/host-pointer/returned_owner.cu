// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A local with a destructor is returned, and the copy was elided.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

struct Buffer {
  int *data; int n;
  Buffer(int n) : n(n) { cudaMalloc(&data, n * sizeof(int)); }
  ~Buffer() { cudaFree(data); }
};
__global__ void fill(Buffer *b) { slow(); b->data[0] = 7; }
Buffer make() {
  Buffer b(4);
  fill<<<1, 1>>>(&b);
  cudaDeviceSynchronize();
  return b;
}
int main() {
  Buffer b = make();
  int seen = 0;
  cudaMemcpy(&seen, b.data, 4, cudaMemcpyDeviceToHost);
  const int status = seen != 7;
  puts(status ? "FAIL" : "PASS");
  return status;
}
