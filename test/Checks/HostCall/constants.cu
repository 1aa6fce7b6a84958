// RUN: %check_cutidy %s %t -- -std=c++17 --expt-relaxed-constexpr
#include <algorithm>
#include <numeric>

constexpr float kWeights[] = {1, 2, 3};
const unsigned long kBig = 40;
struct Vec {
  float x, y;
  __device__ float sum() const { return x + y; }
};
constexpr Vec kGravity{0, -9.8f};

template <class T> struct Tile {
  static constexpr T kSide = 4;
  static __device__ T fit(T v) { return std::min(v, kSide); }
};

__global__ void kernel(float *out, int i) {
  out[0] = kWeights[i];
  out[1] = std::max(1ul * i, kBig);
  out[2] = kGravity.sum();
  out[3] = Tile<int>::fit(i) + Tile<float>::fit(*out);
  // The flag lets this through, and nvcc then drops the builtin inside it.
  out[4] = std::gcd(i, 6);
}
