// expect: fix cuda-host-call
// flags: -std=c++17
// Library names come from a using-directive, in a project that has a namespace cuda of its own.
#include <algorithm>
#include <cassert>
#include <cstdio>
#include <limits>
#include <utility>

using namespace std;

namespace app {
namespace cuda {}

struct Interval {
  __device__ Interval(short a, short b) : low(min<short>(a, b)), high((std::max)(a, b)) {}
  __device__ static float far() { return numeric_limits<float>::infinity(); }
  short low, high;
};

template <class T> __device__ T floor_of(T v, T least = T()) {
  constexpr T top = numeric_limits<T>::max();
  assert(std::min(v, top) == v);
  return clamp(v, least, top);
}
} // namespace app

__global__ void compute(double *out, int x) {
  __shared__ float2 cells[2];
  cells[0] = {1, 2}, cells[1] = {3, 4};
  swap(cells[0], cells[1]);
  float *p = &cells[0].x, *q = &cells[1].x;
  ::std::swap(p, q);
  *out++ = *p * 10 + *q;
  *out++ = app::Interval(9, x).low + app::Interval(9, x).high;
  *out++ = app::Interval::far() > x;
  *out++ = app::floor_of(-x) + app::floor_of(x + 0.5);
}

int main() {
  const double want[] = {13, 12, 1, 3.5};
  double *got;
  if (cudaMallocManaged(&got, sizeof want) != cudaSuccess) return 1;
  for (size_t i = 0; i < sizeof want / sizeof *want; ++i) got[i] = -777;
  compute<<<1, 1>>>(got, 3);
  bool ok = cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess;
  for (size_t i = 0; i < sizeof want / sizeof *want; ++i) ok = ok && got[i] == want[i];
  puts(ok ? "PASS" : "FAIL");
  return ok ? 0 : 1;
}
