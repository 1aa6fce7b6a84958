// RUN: %check_cutidy %s %t -- -std=c++17
#include <cstdio>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>

struct InKernel {
  void operator()(int &v) const { ++v; }
};
struct Launched {
  void operator()(int &v) const { --v; }
};
struct OnHost {
  void operator()(int v) const { std::fprintf(stderr, "%d\n", v); }
};

__global__ void kernel(int *v) {
  thrust::for_each(thrust::seq, v, v + 4, InKernel());
  // CHECK: :[[@LINE-1]]:3: warning: device code calls 'thrust::for_each', which calls host function 'InKernel::operator()' [cuda-host-call]
}

void run(int *v) {
  thrust::for_each(thrust::device, v, v + 4, Launched());
  // CHECK: :[[@LINE-1]]:3: warning: 'thrust::for_each' launches a kernel that calls host function 'Launched::operator()' [cuda-host-call]
  thrust::for_each(thrust::host, v, v + 4, OnHost());
}
