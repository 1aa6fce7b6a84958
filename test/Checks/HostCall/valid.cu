// What nvcc accepts is not reported. The harness has nvcc confirm it.
// RUN: %check_cutidy %s %t -- -std=c++17
// RUN: %check_cutidy %s %t -- -std=c++20 --expt-relaxed-constexpr -DRELAXED
#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstring>
#include <limits>
#include <optional>
#include <utility>

int host(int v) { return v; }
constexpr int cube(int v) { return v * v * v; }
const float kHalf = 0.5f;
const float kMinusTwo = -1.0 / kHalf;
__device__ float flipped(float v) { return v * kMinusTwo; }
constexpr const char *kName = "abc";
constexpr int kTable[] = {1, 2, 3};
struct Pair { int a, b; };
constexpr Pair kPair{1, 2};
__managed__ int g_managed;
__constant__ int g_constant[2];

__device__ constexpr int entry(int i) { return kTable[i]; }
__device__ int padded(int v, int pad = cube(3)) { return v + pad; }

struct Literal {
  constexpr Literal(int v) : v(v) {}
  int v;
};
struct Hit {
  Hit() = default;
  float distance = std::numeric_limits<float>::max();
  Literal id{3};
};

template <class T> __host__ __device__ int traced(T v) {
#ifndef __CUDA_ARCH__
  v = host(v);
#endif
  if constexpr (sizeof(T) == 1)
    return host(v);
  else
    return v;
}

__global__ void kernel(float *out, int i, float f) {
  Pair copy = kPair;
  copy = kPair;
  constexpr int second = kTable[1];
  out[0] = copy.b + kPair.a + (i ? kHalf : f) + kName[i] + second + entry(2);
  out[1] = std::pow(i, 2) + pow(f, i) + std::abs(i) + std::fmax(f, f) + min(i, 2);
  out[2] = Hit().distance + padded(i) + traced(i) + g_managed + g_constant[i];
  out[3] = sizeof(int) == 4 ? strlen("four") : host(i);
  out[4] = sizeof(host(i)) + __builtin_popcount(i) + std::numeric_limits<int>::digits;
  for (int v : {i, 4})
    out[5] += [&] { return std::move(v); }();
  assert(i >= 0);
  std::memcpy(out + 6, &f, sizeof f);
#ifdef RELAXED
  out[7] = std::clamp(cube(i), 0, 9) + std::min(kTable[0], kTable[1]);
  out[8] = std::sqrt(i) + std::optional<int>(i).value_or(0);
  std::swap(out[0], out[1]);
#endif
}
