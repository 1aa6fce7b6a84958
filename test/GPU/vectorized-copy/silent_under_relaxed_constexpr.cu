// expect: fix cuda-vectorized-copy
// flags: -std=c++20 --expt-relaxed-constexpr
// nvcc builds these without a message, and drops the copies.
#include <algorithm>
#include <array>
#include <cstdio>
#include <numeric>

__global__ void probe(long long *out, int n) {
  std::array<int, 4> v = {1, 2, 3, 4}, w = {};
  char text[4] = {'a', 'b', 'c', 'd'}, other[4];
  std::copy(v.begin(), v.begin() + n, w.begin());
  std::copy_backward(w.begin(), w.begin() + n - 1, w.end());
  *out++ = std::accumulate(w.begin(), w.end(), 0);
  std::fill(other, other + n, 'a');
  *out++ = other[3];
  *out++ = std::equal(text, text + n - 3, other) + 2 * std::equal(text, text + n, other);
  std::ranges::copy(v, w.begin());
  *out++ = w[3];
  std::copy_n(v.data(), n - 1, w.data() + 1);
  std::move(w.begin() + 1, w.begin() + n, w.begin());
  *out++ = w[0] * 100 + w[2];
  // Both go through std::advance, which then does not move.
  *out++ = std::lower_bound(v.data(), v.data() + n, 3) - v.data();
  *out++ = *std::next(v.data());
}

int main() {
  const long long want[] = {7, 97, 1, 4, 103, 2, 2};
  const int count = sizeof want / sizeof want[0];
  long long *got;
  if (cudaMallocManaged(&got, sizeof want) != cudaSuccess) return 1;
  for (int i = 0; i < count; ++i) got[i] = -77;
  probe<<<1, 1>>>(got, 4);
  bool ok = cudaDeviceSynchronize() == cudaSuccess;
  for (int i = 0; i < count; ++i)
    if (got[i] != want[i]) ok = false, std::printf("%d: %lld, not %lld\n", i, got[i], want[i]);
  std::puts(ok ? "PASS" : "FAIL");
  return !ok;
}
