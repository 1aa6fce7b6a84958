// expect: fix cuda-vectorized-copy
// flags: -std=c++17
// A vector literal becomes an array and a functor gets its annotation, in the passes around the loop.
#include <algorithm>
#include <array>
#include <cstdio>
#include <numeric>
#include <vector>

struct Scale {
  int by;
  int operator()(int x) const { return x * by; }
};

bool isLarge(int x) { return x > 5; }

int rowSum(const int *row, int n) { return std::accumulate(row, row + n, 0); }

__global__ void probe(long long *out, int n) {
  std::vector<int> v{1, n, 3};
  std::array<int, 3> w;
  std::transform(v.begin(), v.end(), w.begin(), Scale{2});
  *out++ = std::count_if(w.begin(), w.end(), isLarge);
  *out++ = n > 0 && std::any_of(v.begin(), v.end(), isLarge);
  *out++ = rowSum(w.data(), 3);
  std::copy(v.rbegin(), v.rend(), w.begin());
  *out++ = w[0];
  std::fill(w.begin(), w.end(), 2);
  *out++ = std::inner_product(v.begin(), v.end(), w.begin(), 0);
}

int main() {
  const long long want[] = {2, 0, 16, 3, 16};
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
