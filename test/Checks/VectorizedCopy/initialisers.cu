// RUN: %check_cutidy %s %t -- -std=c++17

// The host compiler sees a device constructor's initialisers, but not the
// bodies of the lambdas in them. These loops become functions.
#include <algorithm>
#include <functional>
#include <numeric>

struct Summary {
  __device__ Summary(const int *p, int n)
      : total(std::accumulate(p, p + n, 0)),
        // CHECK: :[[@LINE-1]]:15: warning: 'std::accumulate' cannot run
        mean(std::accumulate(p, p + n, 0.0) / n),
        // CHECK: :[[@LINE-1]]:14: warning: 'std::accumulate' cannot run
        product(std::accumulate(p, p + n, 1, std::multiplies<>())),
        // CHECK: :[[@LINE-1]]:17: warning: 'std::accumulate' cannot run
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
