// expect: fix cuda-array-literal
// flags: -std=c++17
// Vectors go through helpers, iterators, lambdas and algorithms, and grow up to a bound.
#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>

constexpr int Slots = 15, kMost = 5;

__device__ int dot(const std::vector<int> &a, const std::vector<int> &b);
__device__ void scale(std::vector<int> &v, int by) {
  for (int &e : v) e *= by;
}
__device__ int last(std::vector<int> v) { return v.back(); }
template <class C> __device__ int first(const C &c) { return *c.begin(); }
template <class T> __device__ T second(const std::vector<T> &v) { return v[1]; }
__device__ std::vector<int> around(int x) { return {x - 1, x, x + 1}; }
__device__ int sum(const int *p, int n) {
  int total = 0;
  while (n) total += p[--n];
  return total;
}

template <int K> __device__ int evens(const int *in) {
  std::vector<int> found;
  found.reserve(K);
  for (int i = 0; i < K; ++i)
    if (in[i] % 2 == 0) found.push_back(in[i]);
  return found.size();
}

__device__ void run(const int *in, int *out) {
  const int x = in[0];
  std::vector<int> v{x, 2, 3};
  scale(v, 2);
  out[0] = dot(v, {1, 1, 1});
  out[1] = last({1, x}) + last({1, 2, 3});
  std::vector<int> two{x, 0}, four{5, 0, 0, 0};
  out[2] = first(two) + first(std::vector<float>{1, 2, 3}) + four[0];
  out[3] = second(std::vector<int>{1, x}) + second(std::vector<float>{1, 2});
  const auto near = around(x);
  out[4] = near[2];
  out[5] = 0;
  for (std::vector<int>::const_iterator it = v.begin(); it != v.end(); ++it) out[5] += *it;
  for (auto it = v.rbegin(); it != v.rend(); ++it) out[5] = out[5] * 2 + *it;
  out[6] = std::accumulate(v.begin(), v.end(), 0) + *max_element(near.begin(), near.end());
  out[7] = sum(v.data(), std::size(v)) + sum(&v[1], 1) + *std::begin(v);
  std::vector<int> p{1, 2}, q{3, x};
  std::swap(p, q);
  q = {7, 8};
  out[8] = p[1] + q[0] + (p == q);
  auto bump = [&] { ++p[0]; };
  auto peek = [=] { return p[0]; };
  bump();
  out[9] = p[0] * 10 + peek();
  out[10] = evens<4>(in) + evens<6>(in);
  std::vector<int> grown{1};
  grown.push_back(x);
  for (int i = 0; i < 2; ++i)
    for (int j : {0, 1, 2}) grown.emplace_back(i + j);
  grown.pop_back();
  out[11] = grown.size() * 10 + grown.back();
  std::vector<int> capped;
  for (int i = 0; i < 3 * x; ++i)
    if (capped.size() < kMost) capped.push_back(i);
  out[12] = capped.size();
  std::vector<int> squares;
  for (int e : near) squares.push_back(e * e);
  out[13] = squares[2];
  std::vector<int> resized;
  resized.resize(3);
  resized.push_back(kMost);
  out[14] = resized[2] + resized[3];
}

__device__ int dot(const std::vector<int> &a, const std::vector<int> &b) {
  int total = 0;
  for (std::vector<int>::size_type i = 0; i < a.size(); ++i) total += a[i] * b[i];
  return total;
}

__global__ void kernel(const int *in, int *out) { run(in + threadIdx.x, out + threadIdx.x * Slots); }

int main() {
  constexpr int Threads = 4;
  int *in, *out;
  if (cudaMallocManaged(&in, 64 * sizeof(int)) || cudaMallocManaged(&out, Threads * Slots * sizeof(int))) return 1;
  for (int i = 0; i < 64; ++i) in[i] = i + 1;
  kernel<<<1, Threads>>>(in, out);
  bool ok = cudaDeviceSynchronize() == cudaSuccess;
  for (int t = 0; t < Threads; ++t) {
    const int x = t + 1;
    const int want[Slots] = {2 * x + 10, x + 3, x + 6, x + 2, x + 1, 18 * x + 112, 3 * x + 11, 4 * x + 14,
                             x + 7, 43, 5, 72, x == 1 ? 3 : 5, (x + 1) * (x + 1), 5};
    for (int s = 0; s < Slots; ++s)
      if (out[t * Slots + s] != want[s]) ok = false, printf("slot %d: %d, not %d\n", s, out[t * Slots + s], want[s]);
  }
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
