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
}

void run(int *v) {
  thrust::for_each(thrust::device, v, v + 4, Launched());
  thrust::for_each(thrust::host, v, v + 4, OnHost());
}
