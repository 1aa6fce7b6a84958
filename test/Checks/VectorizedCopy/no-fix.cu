// RUN: %check_cutidy %s %t --unfixed -- -std=c++17

#include <algorithm>
#include <functional>
#include <list>
#include <numeric>

__global__ void iterators(std::list<int>::iterator first,
                          std::list<int>::iterator last, int *out) {
  std::copy(first, last, out);
  // CHECK: :[[@LINE-1]]:3: warning: 'std::copy' cannot run on the device
  // CHECK: :[[@LINE-2]]:13: note: no fix: 'std::_List_iterator' is host-only
}

__global__ void transfers(int *to, const int *from, cudaMemcpyKind kind) {
  cudaMemcpy(to, from, 4, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy'
  // CHECK: :[[@LINE-2]]:27: note: no fix: a kernel cannot copy to or from host memory
  cudaMemcpy(to, from, 4, kind);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy'
  // CHECK: :[[@LINE-2]]:27: note: no fix: the direction is not a constant
}

__host__ __device__ cudaError_t shared(int *v) { return cudaMemset(v, 0, 4); }
// CHECK: :[[@LINE-1]]:57: warning: 'cudaMemset'
// CHECK: note: no fix: the host may run this too

namespace mine {
struct Cell {};
__device__ void fill(Cell *, Cell *, int) {}
} // namespace mine

template <class T> __device__ void clear(T *v) {
  using std::fill;
  fill(v, v + 2, 0);
  // CHECK: :[[@LINE-1]]:3: warning: 'std::fill'
  // CHECK: note: no fix: the same text also calls another function
}

__global__ void others(int *v, mine::Cell *cells) {
  shared(v);
  clear(v);
  clear(cells);
  v[0] = std::accumulate<int *, long>(v, v + 2, 0);
  // CHECK: :[[@LINE-1]]:10: warning: 'std::accumulate'
  // CHECK: note: no fix: explicit template arguments may convert the operands
}
