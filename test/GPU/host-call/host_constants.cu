// expect: fix cuda-host-call
// flags: -std=c++17 --expt-relaxed-constexpr
// Even with relaxed constexpr, a constant has no storage on the device for a reference or an index.
#include <algorithm>
#include <cstdio>

constexpr float kWeights[3] = {0.25f, 0.5f, 0.75f};
constexpr unsigned long kBig = 40;
enum class Level { Low, High };
constexpr Level kFloor = Level::High;
constexpr struct { int lo, hi; } kBounds{5, 9};

struct Vec {
  float x, y;
  __host__ __device__ float sum() const { return x + y; }
  __host__ __device__ Vec operator+(const Vec &other) const { return {x + other.x, y + other.y}; }
};
constexpr Vec kGravity{0, -9.5f};

template <class T> struct Tile {
  static constexpr T kSide = T(7) / 2;
  __device__ static T fit(T v) { return std::min(v, kSide); }
};

__global__ void compute(double *out, int x) {
  double sum = 0;
  for (float w : kWeights) sum += w;
  *out++ = sum + kWeights[x - 1];
  *out++ = std::max(1ul * x, kBig);
  *out++ = int(std::max(Level(x - 3), kFloor));
  *out++ = std::clamp(x, kBounds.lo, kBounds.hi);
  *out++ = (Vec{1.0f * x, 0} + kGravity).sum() + kGravity.sum();
  *out++ = Tile<int>::fit(x + 2) + Tile<float>::fit(x + 2.0f);
}

int main() {
  const double want[] = {2.25, 40, 1, 5, -16, 6.5};
  double *got;
  if (cudaMallocManaged(&got, sizeof want) != cudaSuccess) return 1;
  for (size_t i = 0; i < sizeof want / sizeof *want; ++i) got[i] = -777;
  compute<<<1, 1>>>(got, 3);
  bool ok = cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess;
  for (size_t i = 0; i < sizeof want / sizeof *want; ++i) ok = ok && got[i] == want[i];
  puts(ok ? "PASS" : "FAIL");
  return ok ? 0 : 1;
}
