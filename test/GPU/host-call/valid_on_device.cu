// expect: clean cuda-host-call
// flags: -std=c++17
// Constants, initializer lists, pow, dead operands and defaulted members only look like host code.
#include <cmath>
#include <cstdio>
#include <cstring>
#include <initializer_list>
#include <utility>

int host_only(int v) { return v; }
constexpr int cube(int v) { return v * v * v; }
const float kHalf = 0.5f;
constexpr const char *kName = "abc";
struct Pair { int a, b; };
constexpr Pair kPair{1, 2};
struct Counter {
  Counter() = default;
  int count = cube(2);
};
__device__ int padded(int v, int pad = cube(3)) { return v + pad; }
__host__ __device__ int traced(int v) {
#ifndef __CUDA_ARCH__
  v = host_only(v);
#endif
  return v;
}

__global__ void compute(double *out, int x) {
  Pair copy = kPair;
  *out++ = copy.b + kPair.a + (x > 0 ? kHalf : 1.0f) + (kName[x - 1] - 'a');
  *out++ = round(std::pow(x, 2) + pow(2.0f, x));
  *out++ = Counter().count + padded(x) + traced(x);
  *out++ = sizeof(int) == 4 ? strlen("four") : host_only(x);
  for (int v : {x, 4}) x += std::move(v);
  *out++ = x;
}

int main() {
  const double want[] = {5.5, 17, 41, 4, 10};
  double *got;
  if (cudaMallocManaged(&got, sizeof want) != cudaSuccess) return 1;
  for (size_t i = 0; i < sizeof want / sizeof *want; ++i) got[i] = -777;
  compute<<<1, 1>>>(got, 3);
  bool ok = cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess;
  for (size_t i = 0; i < sizeof want / sizeof *want; ++i) ok = ok && got[i] == want[i];
  puts(ok ? "PASS" : "FAIL");
  return ok ? 0 : 1;
}
