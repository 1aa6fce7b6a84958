// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// One launch passes an object that another kernel writes.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <type_traits>
#include <vector>
__global__ void inc(float *p) { p[threadIdx.x] += 1; }
__global__ void scale(float *o, const float &f) { o[threadIdx.x] *= f; }
static int run() { float *o;
  cudaMallocManaged(&o, 4);
  *o = 1;
  float two = 2;
  float total = 2;
 
scale<<<1,1>>>(o, two);
  inc<<<1,1>>>(&total);
  scale<<<1,1>>>(o, total);
  cudaDeviceSynchronize();
  return *o != 6;
  }

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
