// RUN: %check_cutidy %s %t -- -std=c++17

#include <algorithm>
#include <functional>
#include <numeric>

constexpr int N = 4;
constexpr float Pad = 1.5f;

__device__ int next(int *);

__global__ void statements(const float *in, float *out, int n, size_t wide) {
  std::copy(in, in + n, out + N);
  // CHECK: :[[@LINE-1]]:3: warning: 'std::copy' cannot run on the device; use an explicit loop [cuda-vectorized-copy]
  // CHECK-FIXES:      {{^}}  auto dst = out + N;
  // CHECK-FIXES-NEXT: {{^}}  for (int i = 0; i < n; ++i)
  // CHECK-FIXES-NEXT: {{^}}    dst[i] = in[i];

  // A host constant is read, where the algorithm bound a reference to it.
  std::fill_n(out, wide, /* the border */ Pad);
  // CHECK: :[[@LINE-1]]:3: warning: 'std::fill_n'
  // CHECK-FIXES:      /* the border */
  // CHECK-FIXES-NEXT: for (size_t i = 0; i < wide; ++i)
  // CHECK-FIXES-NEXT:   out[i] = Pad;

  float row[N];
  std::fill(std::begin(row), std::end(row), 0.f);
  // CHECK: :[[@LINE-1]]:3: warning: 'std::fill'
  // CHECK-FIXES:      for (auto &element : row)
  // CHECK-FIXES-NEXT:   element = 0.f;

  if (n > N)
    std::transform(std::begin(row), std::end(row), in, out, std::plus<float>());
  else
    out[0] = 0;
  // CHECK: :[[@LINE-3]]:5: warning: 'std::transform'
  // CHECK-FIXES:      {{^}}  if (n > N) {
  // CHECK-FIXES-NEXT: {{^}}    for (int i = 0; i < N; ++i)
  // CHECK-FIXES-NEXT: {{^}}      out[i] = row[i] + in[i];
  // CHECK-FIXES-NEXT: {{^}}  } else
}

__device__ float results(const float *v, const float *end, int n) {
  float total = std::accumulate(v, v + n, 0.f);
  // CHECK: :[[@LINE-1]]:17: warning: 'std::accumulate'
  // CHECK-FIXES:      float total = 0.f;
  // CHECK-FIXES-NEXT: for (int i = 0; i < n; ++i)
  // CHECK-FIXES-NEXT:   total += v[i];

  // The sum is an int, whatever receives it.
  float whole = std::accumulate(v, end, 0);
  // CHECK: :[[@LINE-1]]:17: warning: 'std::accumulate'
  // CHECK-FIXES:      auto sum = 0;
  // CHECK-FIXES-NEXT: for (auto it = v; it != end; ++it)
  // CHECK-FIXES-NEXT:   sum += *it;
  // CHECK-FIXES-NEXT: float whole = sum;

  const float *hit = std::find(v, end, whole);
  // CHECK: :[[@LINE-1]]:22: warning: 'std::find'
  // CHECK-FIXES:      const float *hit = v;
  // CHECK-FIXES-NEXT: while (hit != end && *hit != whole)
  // CHECK-FIXES-NEXT:   ++hit;

  return total + *hit + *std::max_element(v, v + n);
  // CHECK: :[[@LINE-1]]:26: warning: 'std::max_element'
  // CHECK-FIXES:      auto largest = v[0];
  // CHECK-FIXES-NEXT: for (int i = 1; i < n; ++i) {
  // CHECK-FIXES-NEXT:   if (largest < v[i])
  // CHECK-FIXES-NEXT:     largest = v[i];
  // CHECK-FIXES-NEXT: }
  // CHECK-FIXES-NEXT: return total + *hit + largest;
}

// What the loop could overwrite is read before it starts.
__device__ void once(int *v) { std::fill_n(v, v[0], next(v)); }
// CHECK: :[[@LINE-1]]:32: warning: 'std::fill_n'
// CHECK-FIXES:      {{^}}__device__ void once(int *v) {
// CHECK-FIXES-NEXT: {{^}}  auto n = v[0];
// CHECK-FIXES-NEXT: {{^}}  auto value = next(v);
// CHECK-FIXES-NEXT: {{^}}  for (int i = 0; i < n; ++i)
// CHECK-FIXES-NEXT: {{^}}    v[i] = value;
// CHECK-FIXES-NEXT: {{^}}}

__device__ int next(int *v) { return ++*v; }

__device__ bool conditional(const int *v, int n) {
  return n > 0 && std::find(v, v + n, 3) != v + n;
  // CHECK: :[[@LINE-1]]:19: warning: 'std::find'
  // CHECK-FIXES:      return n > 0 && [](auto first, auto last, auto value) {
  // CHECK-FIXES-NEXT:   while (first != last && *first != value)
  // CHECK-FIXES-NEXT:     ++first;
  // CHECK-FIXES-NEXT:   return first;
  // CHECK-FIXES-NEXT: }(v, v + n, 3) != v + n;
}

#define SUM(first, last) std::accumulate(first, last, 0)
// CHECK-FIXES:      #define SUM(first, last)
// CHECK-FIXES:      ([](auto first2, auto last2, auto sum) { \
// CHECK-FIXES-NEXT:   for (; first2 != last2; ++first2) \
// CHECK-FIXES-NEXT:     sum = sum + *first2; \
// CHECK-FIXES-NEXT:   return sum; \
// CHECK-FIXES-NEXT: })(first, last, 0)

__global__ void runtime(float *to, const float *from, int n) {
  to[0] = SUM(from, from + n);
  // CHECK: :[[@LINE-1]]:11: warning: 'std::accumulate'

  cudaMemcpy(to, from, n * sizeof(float), cudaMemcpyDeviceToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy'
  // CHECK-FIXES:      for (int i = 0; i < n; ++i)
  // CHECK-FIXES-NEXT:   to[i] = from[i];

  if (cudaMemset(to, 0xff, n) != cudaSuccess)
    return;
  // CHECK: :[[@LINE-2]]:7: warning: 'cudaMemset'
  // CHECK-FIXES: if ((memset(to, 0xff, n), cudaSuccess) != cudaSuccess)
}

void host(float *v, int n) { std::reverse(v, v + n); }
// CHECK-FIXES: void host(float *v, int n) { std::reverse(v, v + n); }
