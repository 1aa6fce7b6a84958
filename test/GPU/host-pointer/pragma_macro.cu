// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A wait would part a macro for `_Pragma` from its loop.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <type_traits>
#include <vector>
__global__ void inc(float *p) { p[threadIdx.x] += 1; }
#define PARALLEL_FOR _Pragma("omp parallel for")
static int run() { float *h = (float *)calloc(4, 4);
  inc<<<1,4>>>(h);
 
PARALLEL_FOR
for (int i = 0; i < 4; ++i) h[i] *= 2;
  int bad = h[0] != 2;
  free(h);
  return bad;
  }

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
