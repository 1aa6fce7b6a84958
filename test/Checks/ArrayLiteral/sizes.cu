// RUN: %check_cutidy %s %t -- -std=c++17

#include <cstdlib>
#include <vector>

template <class... Ts> __device__ int last(Ts... values) {
  std::vector<int> all{int(values)...};
  // CHECK: :[[@LINE-1]]:20: warning: 'std::vector' is constructed in device code
  // CHECK-FIXES: cuda::std::array<int, sizeof...(values)> all{int(values)...};
  return all.back();
}

template <int... Taps> __device__ int tap(int i) {
  const std::vector<int> all = {Taps...};
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'std::vector' is constructed in device code
  // CHECK-FIXES: const cuda::std::array<int, sizeof...(Taps)> all = {Taps...};
  return all[i];
}

__global__ void kernel(int *out) {
  int *pair = static_cast<int *>(std::malloc(2 * sizeof(int)));
  // CHECK: :[[@LINE-1]]:15: warning: 'pair' is allocated on the device heap
  // CHECK-FIXES: cuda::std::array<int, 2> pair;
  pair[0] = last(*out) + last(1, 2.5f, *out);
  pair[1] = tap<1, 2, 1>(*out) + tap<4, 4>(*out);
  *out = pair[0] * pair[1];
  std::free(pair);
}
