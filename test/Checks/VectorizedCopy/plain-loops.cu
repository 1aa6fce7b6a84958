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

  // A host constant is read, where the algorithm bound a reference to it.
  std::fill_n(out, wide, /* the border */ Pad);
  // CHECK: :[[@LINE-1]]:3: warning: 'std::fill_n'

  float row[N];
  std::fill(row, row + N, 0.f);
  // CHECK: :[[@LINE-1]]:3: warning: 'std::fill'

  if (n > N)
    std::transform(row, row + N, in, out, std::plus<float>());
  else
    out[0] = 0;
  // CHECK: :[[@LINE-3]]:5: warning: 'std::transform'
}

__device__ float results(const float *v, const float *end, int n) {
  float total = std::accumulate(v, v + n, 0.f);
  // CHECK: :[[@LINE-1]]:17: warning: 'std::accumulate'

  // The sum is an int, whatever receives it.
  float whole = std::accumulate(v, end, 0);
  // CHECK: :[[@LINE-1]]:17: warning: 'std::accumulate'

  const float *hit = std::find(v, end, whole);
  // CHECK: :[[@LINE-1]]:22: warning: 'std::find'

  return total + *hit + *std::max_element(v, v + n);
  // CHECK: :[[@LINE-1]]:26: warning: 'std::max_element'
}

// What the loop could overwrite is read before it starts.
__device__ void once(int *v) { std::fill_n(v, v[0], next(v)); }
// CHECK: :[[@LINE-1]]:32: warning: 'std::fill_n'

__device__ int next(int *v) { return ++*v; }

__device__ bool conditional(const int *v, int n) {
  return n > 0 && std::find(v, v + n, 3) != v + n;
  // CHECK: :[[@LINE-1]]:19: warning: 'std::find'
}

#define SUM(first, last) std::accumulate(first, last, 0)

__global__ void runtime(float *to, const float *from, int n) {
  to[0] = SUM(from, from + n);
  // CHECK: :[[@LINE-1]]:11: warning: 'std::accumulate'

  cudaMemcpy(to, from, n * sizeof(float), cudaMemcpyDeviceToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy'

  if (cudaMemset(to, 0xff, n) != cudaSuccess)
    return;
  // CHECK: :[[@LINE-2]]:7: warning: 'cudaMemset'
}

void host(float *v, int n) { std::reverse(v, v + n); }
