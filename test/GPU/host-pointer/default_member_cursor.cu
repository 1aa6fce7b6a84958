// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A default member initialiser points into the object.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

struct Queue {
  int slots[4] = {};
  int *tail = slots;
};
__global__ void push(int *p, int v) { slow(); *p = v; }
int main() {
  Queue queue;
  set<<<1, 1>>>(queue.slots + 1, 1);
  cudaDeviceSynchronize();
  push<<<1, 1>>>(queue.tail, 7);
  const int status = queue.slots[0] != 7;
  puts(status ? "FAIL" : "PASS");
  return status;
}
