// expect: fix cuda-host-call
// flags: -std=c++17
// The integer and mixed overloads of <cmath> exist only on the host, also in a template that is used for int and for float.
#include <cmath>
#include <cstdio>

template <class T> __device__ auto length(T a, T b) { return std::sqrt(a * a + b * b); }
template <class T> __device__ auto magnitude(T v) {
  using std::fabs;
  return fabs(v);
}

__global__ void compute(double *out, int x) {
  const float f = x + 0.5f;
  *out++ = sqrt(x * 12) + std::log2(8) + floor(x / 2);
  *out++ = fmax(f, 0.0) + std::fmin(f, 1) + fmod(f, 2);
  *out++ = length(x, 4) + length(float(x), 4.0f) + sizeof(length(1.0f, 1.0f));
  *out++ = magnitude(-x) + magnitude(-f);
  *out++ = std::isnormal(f) + std::isgreater(f, 1.0f) + std::isnan(x);
  *out++ = std::round(std::hypot(f - 1.5f, 3.0f, 6.0f)) + std::ldexp(x, 2);
}

int main() {
  const double want[] = {10, 6, 14, 6.5, 2, 19};
  double *got;
  if (cudaMallocManaged(&got, sizeof want) != cudaSuccess) return 1;
  for (size_t i = 0; i < sizeof want / sizeof *want; ++i) got[i] = -777;
  compute<<<1, 1>>>(got, 3);
  bool ok = cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess;
  for (size_t i = 0; i < sizeof want / sizeof *want; ++i) ok = ok && got[i] == want[i];
  puts(ok ? "PASS" : "FAIL");
  return ok ? 0 : 1;
}
