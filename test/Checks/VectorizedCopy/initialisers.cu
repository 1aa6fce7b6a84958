// RUN: %check_cutidy %s %t -- -std=c++17

// The host compiler sees a device constructor's initialisers, but not the
// bodies of the lambdas in them. These loops become functions.
#include <algorithm>
#include <functional>
#include <numeric>

// CHECK-FIXES-DAG: __device__ Sum accumulate_loop(First first, Last last, Sum sum) {
// CHECK-FIXES-DAG: __device__ Sum accumulate_loop_op(First first, Last last, Sum sum, Op op) {
// CHECK-FIXES-DAG: __device__ ptrdiff_t count_loop(First first, Last last, Value value) {
// CHECK-FIXES-DAG: __device__ First max_element_loop(First first, Last last) {
struct Summary {
  __device__ Summary(const int *p, int n)
      : total(std::accumulate(p, p + n, 0)),
        // CHECK: :[[@LINE-1]]:15: warning: 'std::accumulate' cannot run
        // CHECK-FIXES: total(accumulate_loop(p, p + n, 0)),
        mean(std::accumulate(p, p + n, 0.0) / n),
        // CHECK: :[[@LINE-1]]:14: warning: 'std::accumulate' cannot run
        // CHECK-FIXES: mean(accumulate_loop(p, p + n, 0.0) / n),
        product(std::accumulate(p, p + n, 1, std::multiplies<>())),
        // CHECK: :[[@LINE-1]]:17: warning: 'std::accumulate' cannot run
        // CHECK-FIXES: product(accumulate_loop_op(p, p + n, 1, cuda::std::multiplies<>())),
        zeros(std::count(p, p + n, 0)),
        // CHECK: :[[@LINE-1]]:15: warning: 'std::count' cannot run
        peak(std::max_element(p, p + n)) {}
  // CHECK: :[[@LINE-1]]:14: warning: 'std::max_element' cannot run

  int total;
  double mean;
  int product, zeros;
  const int *peak;
};

__global__ void summarise(int *p, int n) { *p = *Summary(p, n).peak; }
