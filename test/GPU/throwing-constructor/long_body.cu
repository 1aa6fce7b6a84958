// expect: fix cuda-throwing-constructor
// flags: -std=c++17
// Long bodies are shared between the two constructors, in the class and out of line.
#include <sstream>
#include <cstdio>
#include <stdexcept>
#include <string>

namespace poly {

class Powers {
public:
  __host__ __device__ explicit Powers(int base) {
    if (base < 0) {
      std::ostringstream message;
      message << "negative base " << base;
      throw std::domain_error(message.str());
    }
    int power = 1;
    for (int i = 0; i < 4; ++i) {
      terms[i] = power;
      power *= base;
    }
    base = 0;
    total = base;
    for (int term : terms) total += term;
  }
  int terms[4], total;
};

template <class T, int N> class Ramp {
public:
  __host__ __device__ Ramp(T first, T step = 1);
  T values[N];
  T sum;

private:
  __host__ __device__ void validate() const {
    if (sum > 1000 * N) throw std::overflow_error("sum");
  }
};

template <class T, int N>
__host__ __device__ Ramp<T, N>::Ramp(T first, T step)
{
  sum = 0;
  for (int i = 0; i < N; ++i) {
    values[i] = first;
    sum += first;
    first += step;
  }
  validate();
}

} // namespace poly

__global__ void kernel(int *out) {
  const int t = threadIdx.x;
  out[t] = poly::Powers(t).total + poly::Ramp<int, 3>(t).sum + poly::Ramp<long, 2>(t, 2).sum;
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
    ok = out[t] == t * t * t + t * t + 6 * t + 6;
  ok = ok && throws<std::domain_error>([] { poly::Powers(-1); });
  ok = ok && throws<std::overflow_error>([] { poly::Ramp<int, 3>(5000); });
  std::puts(ok ? "PASS" : "FAIL");
  return !ok;
}
