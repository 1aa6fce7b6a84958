// RUN: %check_cutidy %s %t -- -std=c++17 --expt-relaxed-constexpr

#include <nv/target>
#include <stdexcept>

__host__ __device__ int guarded(int n) {
#ifndef __CUDA_ARCH__
  if (n < 0)
    throw std::range_error("guarded");
#endif
  NV_IF_TARGET(NV_IS_HOST, (if (n > 9) throw std::range_error("target");))
  return n;
}

[[noreturn]] void fail();

template <bool Checked> __host__ __device__ int discarded(int n) {
  if constexpr (Checked)
    fail();
  return n;
}

constexpr int atCompileTime(int n) { return n > 0 ? n : throw n; }

struct Throwing {
  static void fail() { throw std::range_error("policy"); }
};
struct Trapping {
  __device__ static void fail() { __trap(); }
};

#pragma nv_exec_check_disable
template <class Policy> __host__ __device__ int withPolicy(int n) {
  if (n < 0)
    Policy::fail();
  return n;
}

__global__ void kernel(int *out) {
  constexpr int one = atCompileTime(1);
  *out = guarded(*out) + discarded<false>(one) + withPolicy<Trapping>(*out);
}

int onHost(int n) { return withPolicy<Throwing>(n); }
