// expect: clean cuda-host-call
// flags: -std=c++17 --expt-relaxed-constexpr
// A template adds std::complex values, and a device operator for them is declared only after it.
#include <complex>
#include <cstdio>

namespace math {
template <class T> __device__ T sum(const T &a, const T &b) { return a + b; }
#ifdef __CUDA_ARCH__
__device__ inline std::complex<float> operator+(const std::complex<float> &a, const std::complex<float> &b) {
  return {a.real() + b.real(), a.imag() + b.imag()};
}
#endif
} // namespace math

__global__ void add(std::complex<float> *v) { v[2] = math::sum(v[0], v[1]); }

int main() {
  std::complex<float> *v = nullptr;
  if (cudaMallocManaged(&v, 3 * sizeof *v) != cudaSuccess) return std::puts("FAIL"), 1;
  v[0] = {1, 2};
  v[1] = {3, 4};
  add<<<1, 1>>>(v);
  const bool ok = cudaDeviceSynchronize() == cudaSuccess && v[2] == std::complex<float>(4, 6);
  std::puts(ok ? "PASS" : "FAIL");
  return !ok;
}
