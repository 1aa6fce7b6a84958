// RUN: %check_cutidy %s %t -- -std=c++17 --expt-relaxed-constexpr

// For nvcc, a template is constexpr only for literal types.
#include <algorithm>
#include <cmath>

struct Cell {
  __host__ __device__ Cell(int value) : value(value) {}
  __host__ __device__ bool operator<(const Cell &other) const { return value < other.value; }
  int value;
};

template <class T> constexpr T make(int x) { return T(x); }
template <class T> constexpr int viaLocal(int x) { T local(x); return local.value; }
template <class T> constexpr int viaReference(const T &x) { return x.value; }

__global__ void kernel(int *out, Cell cell) {
  out[0] = make<int>(*out) + viaReference(cell) + std::min(cell, Cell(2)).value;
  out[1] = make<Cell>(*out).value;
  // CHECK: :[[@LINE-1]]:12: warning: device code calls host function 'make' [cuda-host-call]
  out[2] = viaLocal<Cell>(*out);
  // CHECK: :[[@LINE-1]]:12: warning: device code calls host function 'viaLocal' [cuda-host-call]
}

// This one is constexpr, but nvcc drops the builtin in it, and stores 0.
__global__ void classify(int *out, float x) {
  *out = std::isnormal(x);
  // CHECK: :[[@LINE-1]]:10: warning: device code calls 'std::isnormal', which calls host function '__builtin_isnormal'
}
