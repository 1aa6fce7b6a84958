// expect: clean cuda-vectorized-copy
// flags: -std=c++20 --expt-relaxed-constexpr
// These algorithms are constexpr all the way down, so they run as they are.
#include <algorithm>
#include <cstdio>
#include <functional>
#include <numeric>

struct Odd {
  __host__ __device__ bool operator()(int x) const { return x % 2; }
};

__global__ void probe(long long *out, int n) {
  int v[4];
  std::iota(v, v + n, 3);
  std::reverse(v, v + n);
  std::transform(v, v + n, v, [](int x) { return x + 2; });
  *out++ = std::accumulate(v, v + n, 0, std::plus<>());
  *out++ = *std::max_element(v, v + n);
  *out++ = std::count_if(v, v + n, Odd{});
  *out++ = std::find(v, v + n, 6) - v;
  *out++ = std::min_element(v, v + n) - v;
  std::fill(v, v + n, 2);
  *out++ = std::inner_product(v, v + n, v, 0);
}

int main() {
  const long long want[] = {26, 8, 2, 2, 3, 16};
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
