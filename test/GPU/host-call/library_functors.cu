// expect: fix cuda-host-call
// flags: -std=c++17 --extended-lambda
// Only Thrust and CUB call these functors, this operator and this lambda, from kernels that the host launches.
#include <cstdio>
#include <cub/block/block_reduce.cuh>
#include <functional>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/reduce.h>
#include <thrust/transform.h>

int squared(int v) { return v * v; }
struct Square {
  int operator()(int v) const { return squared(v); }
};
struct Larger {
  template <class T> T operator()(T a, T b) const { return a < b ? b : a; }
};
struct Tally {
  int n;
  Tally operator+(Tally other) const { return {n + other.n}; }
};
struct OnHost {
  void operator()(int v) const { fprintf(stderr, "%d\n", v); }
};

__global__ void largest(const int *in, int *out) {
  using Reduce = cub::BlockReduce<int, 32>;
  __shared__ Reduce::TempStorage scratch;
  const int top = Reduce(scratch).Reduce(in[threadIdx.x], Larger());
  if (threadIdx.x == 0) *out = top;
}

int main() {
  int *v;
  Tally *tallies;
  if (cudaMallocManaged(&v, 33 * sizeof *v) || cudaMallocManaged(&tallies, 32 * sizeof *tallies)) return 1;
  for (int i = 0; i < 32; ++i) v[i] = tallies[i].n = i;
  const int bias = 2;
  thrust::transform(thrust::device, v, v + 32, v, Square());
  thrust::for_each(thrust::device, v, v + 32, [=](int &each) { each += bias; });
  thrust::transform(thrust::device, v, v + 32, v, std::negate<int>());
  thrust::for_each(thrust::host, v, v, OnHost());
  largest<<<1, 32>>>(v, v + 32);
  bool ok = cudaDeviceSynchronize() == cudaSuccess && v[5] == -27 && v[32] == -2;
  ok = ok && thrust::reduce(thrust::device, tallies, tallies + 32, Tally{0}).n == 496;
  puts(ok ? "PASS" : "FAIL");
  return ok ? 0 : 1;
}
