// The checked lines are longer than the project's style allows.
// RUN: mkdir -p %t && echo "DisableFormat: true" > %t/.clang-format
// RUN: %check_cutidy %s %t/scratch --run -- -std=c++17
#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdio>
#include <cstring>
#include <functional>
#include <limits>
#include <string>

#define AT_LEAST(v, low) std::max(v, low)
#define UP_TO_ONE(v, low) std::clamp(v, low, 1)
#define ROOT_AND_HALF(v) (std::sqrt(v) + v / 2)
#define REQUIRE(condition) if (!(condition)) return false

constexpr float kTop = 8;

namespace seats {
struct Seat { int number, guest; };
__host__ __device__ void swap(Seat &a, Seat &b) { a.guest ^= b.guest ^= a.guest ^= b.guest; }
} // namespace seats

template <class T> __host__ __device__ void trade(T &a, T &b) {
  using std::swap;
  swap(a, b);
  // CHECK: :[[@LINE-1]]:3: warning: device code calls host function 'std::swap' [cuda-host-call]
}

template <class T> using Limits = std::numeric_limits<T>;
template <class T> __host__ __device__ auto root(T v) { return std::sqrt(v); }
// CHECK: :[[@LINE-1]]:64: warning: device code calls host function 'std::sqrt' [cuda-host-call]
template <class Op> __host__ __device__ int combine(Op op) { return op(2, 5); }
// CHECK: :[[@LINE-1]]:69: warning: device code calls host function 'std::plus::operator()' [cuda-host-call]

__host__ __device__ bool works(int three, float nan) {
  int next = three;
  REQUIRE(AT_LEAST(next++, 0) == 3 && next == 4);
  // CHECK: :[[@LINE-1]]:11: warning: device code calls host function 'std::max' [cuda-host-call]
  REQUIRE(std::min(three * 3.0f, kTop) == 8);
  // CHECK: :[[@LINE-1]]:11: warning: device code calls host function 'std::min' [cuda-host-call]
  REQUIRE(std::clamp(next++, 0, three) == 3 && next == 5);
  // CHECK: :[[@LINE-1]]:11: warning: device code calls host function 'std::clamp' [cuda-host-call]
  REQUIRE(std::isnan(std::clamp(nan, 0.0f, 1.0f)));
  // CHECK: :[[@LINE-1]]:22: warning: device code calls host function 'std::clamp' [cuda-host-call]
  REQUIRE(std::clamp(1.0f * three, kTop, 9.0f) == 8);
  // CHECK: :[[@LINE-1]]:11: warning: device code calls host function 'std::clamp' [cuda-host-call]
  REQUIRE(UP_TO_ONE(three, 0) == 1);
  // CHECK: :[[@LINE-1]]:11: warning: device code calls host function 'std::clamp' [cuda-host-call]
  REQUIRE(ROOT_AND_HALF(9) == 7);
  // CHECK: :[[@LINE-1]]:11: warning: device code calls host function 'std::sqrt' [cuda-host-call]

  seats::Seat a{1, 10}, b{2, 20};
  trade(a, b);
  trade(a.number, next);
  REQUIRE(a.guest == 20 && b.number == 2 && a.number == 5);

  REQUIRE(Limits<short>::max() == 32767);
  // CHECK: :[[@LINE-1]]:11: warning: device code calls host function 'std::numeric_limits::max' [cuda-host-call]
  REQUIRE(std::memcmp(&a, &b, sizeof a) > 0);
  // CHECK: :[[@LINE-1]]:11: warning: device code calls host function 'memcmp' [cuda-host-call]
  REQUIRE(std::floor(three / 2) + std::fmax(nan, 2) == 3);
  // CHECK: :[[@LINE-1]]:11: warning: device code calls host function 'std::floor' [cuda-host-call]
  // CHECK: :[[@LINE-2]]:35: warning: device code calls host function 'std::fmax' [cuda-host-call]
  REQUIRE(root(three * 3) == 3 && sizeof root(1.0f) == sizeof(float) && root(4.0f) == 2);
  REQUIRE(combine(std::plus<int>()) == 7);
  const std::complex<float> z(three, 4);
  // CHECK: :[[@LINE-1]]:29: warning: 'std::complex' is used in device code, which cannot reach 'std::complex' [cuda-host-call]
  return std::norm(z) == 25;
}

__global__ void kernel(bool *out, int three, float nan) { *out = works(three, nan); }

int main() {
  const bool host = AT_LEAST(std::string("a"), std::string("b")) == "b" && std::min(1, 2) == 1;
  std::puts(works(3, NAN) && host ? "PASS" : "FAIL");
}
