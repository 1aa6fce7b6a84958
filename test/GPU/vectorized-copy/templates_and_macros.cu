// expect: fix cuda-vectorized-copy
// flags: -std=c++17
// One edit serves every instantiation and expansion, those on the host included.
#include <algorithm>
#include <cstdio>
#include <list>
#include <numeric>
#include <vector>

#define ALL(c) std::begin(c), std::end(c)
#define SUM(first, last) std::accumulate(first, last, 0)
#define CLEAR(p, count) \
  do { \
    std::fill_n(p, count, 0); \
  } while (0)
#define APPLY(algorithm, ...) algorithm(__VA_ARGS__)

struct Money {
  int cents;
  __host__ __device__ Money operator+(Money other) const { return {cents + other.cents + 1}; }
};

template <class T, int N> __host__ __device__ T total(const T (&v)[N]) {
  return std::accumulate(v + 1, v + N, v[0]);
}

template <class It> __host__ __device__ void flip(It from, It to) { std::reverse(from, to); }

template <class... T> __device__ void clearAll(T *...rows) { (std::fill_n(rows, 1, 0), ...); }

template <class T> struct Ring {
  T slot[3];
  T top;
  __device__ Ring(const T *v) : top(*std::max_element(v, v + 3)) { std::copy_n(v, 3, slot); }
};

__global__ void probe(long long *out, int n) {
  int v[4] = {1, 2, 3, 4};
  float f[2] = {0.5f, 1.75f};
  Money m[3] = {{1}, {2}, {3}};
  *out++ = total(v) + 4 * total(f) + 100 * total(m).cents;
  flip(v, v + n), flip(m, m + 3);
  *out++ = v[0] * 10 + m[0].cents;
  *out++ = SUM(v, v + n) * 10 + SUM(f, f + 2);
  *out++ = std::count(ALL(v), 3) + std::accumulate(ALL(v), 0);
  *out++ = APPLY(std::count, v, v + n, 2);
  *out++ = Ring<int>(v).top + Ring<int>(v + 1).slot[2];
  if (n > 9) CLEAR(v, 4);
  else CLEAR(f, 1);
  clearAll(v + 1);
  *out++ = v[0] + f[0] + v[1];
}

bool hostAgrees() {
  std::vector<int> v = {3, 1, 2};
  std::sort(ALL(v));
  flip(v.data(), v.data() + 3);
  const std::list<int> l(ALL(v));
  return SUM(l.begin(), l.end()) == 6 && v[0] == 3;
}

int main() {
  const long long want[] = {819, 43, 101, 11, 1, 5, 4};
  const int count = sizeof want / sizeof want[0];
  long long *got;
  if (cudaMallocManaged(&got, sizeof want) != cudaSuccess) return 1;
  for (int i = 0; i < count; ++i) got[i] = -77;
  probe<<<1, 1>>>(got, 4);
  bool ok = cudaDeviceSynchronize() == cudaSuccess && hostAgrees();
  for (int i = 0; i < count; ++i)
    if (got[i] != want[i]) ok = false, std::printf("%d: %lld, not %lld\n", i, got[i], want[i]);
  std::puts(ok ? "PASS" : "FAIL");
  return !ok;
}
