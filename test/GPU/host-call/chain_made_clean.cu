// expect: fix cuda-host-call
// flags: -std=c++17
// A chain of plain functions holds library calls, a constant bound to a reference, a literal vector and an algorithm.
#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstdio>
#include <limits>
#include <numeric>
#include <utility>
#include <vector>

constexpr int kLimit = 50;
const float kGain = 1.5f;

static bool is_odd(int n);
static bool is_even(int n) { return !is_odd(n); }
static bool is_odd(int n) { return n % 2 != 0; }

int weighted(int v) {
  const std::vector<int> weights{1, 2, 3};
  return v * std::accumulate(weights.begin(), weights.end(), 0);
}

__host__ int ordered_gap(int a, int b) {
  assert(a != b);
  if (a > b) std::swap(a, b);
  return std::min(b - a, kLimit);
}

inline double score(int v) {
  static const int bonus[] = {0, 10, 20, 30};
  auto root = [](int n) { return std::sqrt(n); };
  const int top = std::numeric_limits<signed char>::max();
  return root(v * v) * kGain + ordered_gap(top, v) + bonus[v % 4] + !is_even(v) + std::floor(sqrtf(17.0f));
}

__global__ void compute(double *out, int x) {
  *out++ = score(x);
  *out++ = weighted(x);
}

int main() {
  const double want[] = {89.5, 18};
  double *got;
  if (cudaMallocManaged(&got, sizeof want) != cudaSuccess) return 1;
  for (size_t i = 0; i < sizeof want / sizeof *want; ++i) got[i] = -777;
  compute<<<1, 1>>>(got, 3);
  bool ok = cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess;
  for (size_t i = 0; i < sizeof want / sizeof *want; ++i) ok = ok && got[i] == want[i];
  ok = ok && score(3) == 89.5;
  puts(ok ? "PASS" : "FAIL");
  return ok ? 0 : 1;
}
