// RUN: %check_cutidy %s %t -- -std=c++20 --expt-relaxed-constexpr

#include <algorithm>
#include <numeric>

struct Odd {
  __device__ bool operator()(int x) const { return x % 2; }
};

__global__ void kernel(int *v, int *w, int n) {
  std::copy(v, v + n, w);
  // CHECK: :[[@LINE-1]]:3: warning: 'std::copy' cannot run on the device
  // CHECK: :[[@LINE-2]]:3: note: it needs '{{.*}}memmove', which is host-only; nvcc may drop the code without a message

  w[0] = std::ranges::count(v, v + n, 1);
  // CHECK: :[[@LINE-1]]:10: warning: 'std::ranges::count' cannot run on the device

  w[1] = std::count_if(v, v + n, Odd{});
  // CHECK: :[[@LINE-1]]:10: warning: 'std::count_if' cannot run on the device
  // CHECK: :[[@LINE-2]]:10: note: it is a host function, so it cannot call 'Odd::operator()', which is '__device__'

  // These work as they are.
  w[2] = std::count_if(v, v + n, [](int x) { return x % 2; });
  w[3] = std::accumulate(v, v + n, *std::max_element(v, v + n));
}
