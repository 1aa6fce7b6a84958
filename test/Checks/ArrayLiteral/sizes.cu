// RUN: %check_cutidy %s %t -- -std=c++17

#include <cstdlib>
#include <vector>

template <class... Ts> __device__ int last(Ts... values) {
  std::vector<int> all{int(values)...};
  // CHECK: :[[@LINE-1]]:20: warning: 'std::vector' is constructed in device code
  return all.back();
}

template <int... Taps> __device__ int tap(int i) {
  const std::vector<int> all = {Taps...};
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'std::vector' is constructed in device code
  return all[i];
}

#define ROWS 2

// In an instantiation, Clang ends the range of a bare `new T[N]` at `new`.
template <class T, int N> __device__ T uninitialised(T x) {
  T *row = new T[N];
  // CHECK: :[[@LINE-1]]:12: warning: 'row' is allocated on the device heap
  T *later;
  later = new T[N + ROWS];
  // CHECK: :[[@LINE-1]]:11: warning: 'later' is allocated on the device heap
  row[0] = later[0] = x;
  x = row[0] + later[0];
  delete[] row;
  delete[] later;
  return x;
}

__global__ void kernel(int *out) {
  *out = uninitialised<int, 3>(*out) + uninitialised<float, 2>(*out);
  int *pair = static_cast<int *>(std::malloc(2 * sizeof(int)));
  // CHECK: :[[@LINE-1]]:15: warning: 'pair' is allocated on the device heap
  pair[0] = last(*out) + last(1, 2.5f, *out);
  pair[1] = tap<1, 2, 1>(*out) + tap<4, 4>(*out);
  *out = pair[0] * pair[1];
  std::free(pair);
}
