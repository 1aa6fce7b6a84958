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
  // CHECK: :[[@LINE-1]]:53: warning: device code uses host variable 'Tile::kSide' [cuda-host-call]
};

__global__ void kernel(float *out, int i) {
  out[0] = kWeights[i];
  // CHECK: :[[@LINE-1]]:12: warning: device code uses host variable 'kWeights' [cuda-host-call]
  out[1] = std::max(1ul * i, kBig);
  // CHECK: :[[@LINE-1]]:30: warning: device code uses host variable 'kBig' [cuda-host-call]
  out[2] = kGravity.sum();
  // CHECK: :[[@LINE-1]]:12: warning: device code uses host variable 'kGravity' [cuda-host-call]
  out[3] = Tile<int>::fit(i) + Tile<float>::fit(*out);
  // The flag lets this through, and nvcc then drops the builtin inside it.
  out[4] = std::gcd(i, 6);
  // CHECK: :[[@LINE-1]]:12: warning: device code calls 'std::gcd', which calls host function '__builtin_ctz' [cuda-host-call]
}
