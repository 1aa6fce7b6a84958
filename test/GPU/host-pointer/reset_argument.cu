// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The call that gets the result of the reset runs after it.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <type_traits>
#include <vector>
__global__ void inc(float *p) { p[threadIdx.x] += 1; }
int finish(cudaError_t e, const float *h) { return e != cudaSuccess || h[0] != 1; }
static int run() { float *h = (float *)calloc(4, 4);
  inc<<<1,4>>>(h);
  cudaDeviceSynchronize();
  return finish(cudaDeviceReset(), h);
  }

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
