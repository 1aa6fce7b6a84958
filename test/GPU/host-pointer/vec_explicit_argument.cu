// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A call names the vector's type as a template argument.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <type_traits>
#include <vector>
__global__ void inc(float *p) { p[threadIdx.x] += 1; }
template <class V> float first(const V &v) { return v[0]; }
static int run() { std::vector<float> h(4);
  inc<<<1,4>>>(h.data());
  cudaDeviceSynchronize();
  return first<std::vector<float>>(h) != 1;
  }

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
