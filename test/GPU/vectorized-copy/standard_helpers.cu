// expect: fix cuda-vectorized-copy
// flags: -std=c++17
// Standard functors, std::begin and reverse iterators go with the call, and keep their conversions.
#include <algorithm>
#include <cstdio>
#include <functional>
#include <iterator>
#include <numeric>

constexpr int kSize = 5;
constexpr float kPad = 2.5f;

struct Tally {
  int seen = 0;
  __device__ void operator()(int x) { seen += x; }
};

__global__ void probe(long long *out, int n) {
  int v[kSize] = {4, 1, 7, 1, 3}, w[kSize];
  float f[] = {1.5f, 2.5f, 3.5f};
  std::copy(std::rbegin(v), std::rend(v), std::begin(w));
  *out++ = w[0] * 10 + w[4];
  *out++ = std::accumulate(std::begin(v), std::end(v), 1, std::multiplies<int>());
  *out++ = 2 * std::accumulate(std::begin(f), std::end(f), 0.f, std::plus<int>());
  *out++ = *std::max_element(v, v + n, std::greater<int>());
  std::transform(std::cbegin(v), std::cend(v), w, std::negate<>());
  *out++ = w[2];
  auto back = std::find(std::rbegin(v), std::rend(v), 1);
  *out++ = back == std::rend(v) ? -1 : back.base() - v;
  Tally tally;
  std::for_each(v, v + n, tally);
  std::for_each(std::next(v), std::end(v), std::ref(tally));
  *out++ = tally.seen;
  *out++ = std::for_each(v, v + 2, Tally{}).seen;
  std::fill(f, f + 2, kPad);
  *out++ = std::count(f, f + 3, kPad);
  *out++ = std::distance(v, std::max_element(v, v + kSize));
  *out++ = std::find(std::begin(v), std::end(v), 9) != std::end(v);
}

int main() {
  const long long want[] = {34, 84, 12, 1, -7, 4, 12, 5, 2, 2, 0};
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
