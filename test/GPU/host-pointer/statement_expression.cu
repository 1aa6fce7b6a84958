// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A wait would become the value of a statement expression.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <type_traits>
#include <vector>
__global__ void inc(float *p) { p[threadIdx.x] += 1; }
static int run() { float *h = (float *)calloc(4, 4);
  int launched = ({ inc<<<1,4>>>(h); 4; });
  int bad = h[0] != 1 || launched != 4;
  free(h);
  return bad;
  }

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
