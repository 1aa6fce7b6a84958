// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// An aggregate copies its vector from another.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <type_traits>
#include <vector>
__global__ void inc(float *p) { p[threadIdx.x] += 1; }
struct Signal { std::vector<float> samples; int rate; };
static int run() { std::vector<float> raw(4, 1.f);
  Signal s{raw, 44100};
  inc<<<1,4>>>(s.samples.data());
  cudaDeviceSynchronize();
  return s.samples[0] != 2;
  }

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
