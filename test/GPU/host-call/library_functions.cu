// expect: fix cuda-host-call
// flags: -std=c++20
// Functions from <utility>, <iterator>, <numeric>, <bit>, <cstring> and <functional> have counterparts in libcu++.
#include <algorithm>
#include <bit>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <iterator>
#include <memory>
#include <numeric>
#include <utility>

struct Item {
  int key, tag;
  bool operator<(const Item &other) const { return key < other.key; }
};

template <class T, class Op> __device__ T fold(const T *v, int n, Op op) {
  T result = v[0];
  for (int i = 1; i < n; ++i) result = op(result, v[i]);
  return result;
}

__global__ void compute(double *out, int x) {
  int v[4] = {x, 8, 5, 12}, w[4] = {x, 8, 6, 0};
  *out++ = std::size(v) + *std::prev(std::end(v)) + std::distance(std::begin(v), std::next(v + 1));
  *out++ = std::gcd(x * 4, 18) + std::lcm(x, 4) + std::midpoint(x, 9);
  *out++ = std::popcount(unsigned(x)) + std::countr_zero(8u * x) + std::bit_ceil(unsigned(x));
  *out++ = std::bit_cast<float>(0x40000000 + (x - 3));
  *out++ = std::memcmp(v, w, 2 * sizeof *v) == 0 && memcmp(v, w, sizeof v) < 0;
  std::memmove(w + 1, w, 3 * sizeof *w);
  *out++ = w[3];
  *out++ = std::exchange(w[0], 9) + *std::addressof(std::as_const(w[1]));
  *out++ = std::cmp_less(-x, 1u) + std::div(x + 8, 4).rem;
  *out++ = std::min(Item{x, 1}, Item{3, 2}).tag + std::max(Item{x, 10}, Item{3, 20}).tag;
  *out++ = std::clamp<long>(x, 5, 9) + std::clamp(x, 9, 5, std::greater<int>());
  *out++ = fold(v, 4, std::plus<int>()) + fold(v, 2, std::multiplies<>{});
  const auto [low, high] = std::minmax(v[1], v[0]);
  *out++ = 10 * low + high;
  std::partial_sum(v, v + 4, w);
  *out++ = w[3];
  std::less<int> before;
  *out++ = before(x, 4) + std::invoke([](int n) { return n + 1; }, x);
}

int main() {
  const double want[] = {18, 24, 9, 2, 1, 6, 6, 4, 11, 10, 52, 38, 28, 5};
  double *got;
  if (cudaMallocManaged(&got, sizeof want) != cudaSuccess) return 1;
  for (size_t i = 0; i < sizeof want / sizeof *want; ++i) got[i] = -777;
  compute<<<1, 1>>>(got, 3);
  bool ok = cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess;
  for (size_t i = 0; i < sizeof want / sizeof *want; ++i) ok = ok && got[i] == want[i];
  puts(ok ? "PASS" : "FAIL");
  return ok ? 0 : 1;
}
