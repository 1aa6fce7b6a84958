// expect: fix cuda-throwing-constructor
// flags: -std=c++17 --expt-relaxed-constexpr
// nvcc lets an unannotated constexpr constructor throw in device code without a word.
#include <cstdio>
#include <stdexcept>
#include <string>

constexpr unsigned nonZero(unsigned n) { return n != 0 ? n : throw std::domain_error("zero"); }

struct Stride {
  constexpr Stride(int step, double scale) : step(nonZero(step)), scale(scale > 0 ? scale : throw std::range_error("scale")) {}
  Stride() = default;
  unsigned step;
  double scale;
};

constexpr Stride kUnit(1, 1.0);
static_assert(kUnit.step == 1);
__constant__ Stride cDouble(2, 1.0);

__global__ void kernel(int *out) {
  const int t = threadIdx.x;
  constexpr Stride three(3, 1.0);
  const Stride mine = {t + 1, 2.0};
  out[t] = mine.step * mine.scale + three.step + cDouble.step;
}

template <class Error, class Action> bool throws(Action action) {
  try {
    action();
  } catch (const Error &) {
    return true;
  }
  return false;
}

int main() {
  int *out = nullptr;
  bool ok = cudaMallocManaged(&out, 32 * sizeof(int)) == cudaSuccess;
  if (ok) {
    kernel<<<1, 32>>>(out);
    ok = cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess;
  }
  for (int t = 0; ok && t < 32; ++t)
    ok = out[t] == 2 * t + 7;
  ok = ok && throws<std::domain_error>([] { Stride(0, 1); });
  ok = ok && throws<std::range_error>([] { Stride(1, -1); });
  std::puts(ok ? "PASS" : "FAIL");
  return !ok;
}
