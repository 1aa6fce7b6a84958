// RUN: %check_cutidy %s %t --strict --unfixed -- -std=c++17

#include <vector>

void check(cudaError_t);
static __global__ void clear(float *p) { p[blockIdx.x] = 0; }

// The count of batches is rounded up, so the last is full when this is zero.
void anySize(const std::vector<int> &items, float *p) {
  const size_t n = items.size(), batches = (n + 997) / 998;
  for (size_t i = 0; i < batches; ++i) {
    clear<<<i == batches - 1 ? n % 998 : 998, 1>>>(p);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: launch fails on some inputs: grid.x is zero when 'items.size()' is 998
    // CHECK: note: no fix: a remainder of zero may stand for a full batch
    check(cudaGetLastError());
  }
}

void oneBatch(float *p) {
  const int n = 998, batches = (n + 997) / 998;
  for (int i = 0; i < batches - 1; ++i)
    clear<<<998, 1>>>(p);
  clear<<<n % 998, 1>>>(p);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: launch fails: grid.x is zero
  // CHECK: note: no fix: a remainder of zero may stand for a full batch
}
