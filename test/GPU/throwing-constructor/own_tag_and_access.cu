// expect: fix cuda-throwing-constructor
// flags: -std=c++14
// The project has a tag already; the constructors are private, templates, or take a braced list.
#include <initializer_list>
#include <cstdio>
#include <stdexcept>
#include <string>

#define HOST_DEVICE __host__ __device__ __forceinline__

namespace units {
struct no_check_t {};

class Angle {
public:
  HOST_DEVICE static Angle degrees(int d) { return Angle(d); }
  HOST_DEVICE int value() const { return d_; }

private:
  HOST_DEVICE explicit Angle(int d) : d_(d) {
    switch (d / 360) {
    case 0:
      break;
    default:
      throw std::out_of_range("angle");
    }
  }
  int d_;
};
} // namespace units

struct Count {
  template <class Number>
  HOST_DEVICE Count(Number n) : n(int(n)) {
    if (n < 0 || n > 99.5) throw std::range_error("count");
  }
  int n;
};

struct Pair {
  HOST_DEVICE Pair(std::initializer_list<int> values) {
    if (values.size() != 2) throw std::length_error("pair");
    sum = values.begin()[0] + values.begin()[1];
  }
  int sum;
};

__global__ void kernel(int *out) {
  const int t = threadIdx.x;
  Count whole = t;
  const Count counts[2] = {1, 2.5f};
  const Pair pair{t, 1};
  out[t] = units::Angle::degrees(t).value() + whole.n + counts[1].n + pair.sum;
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
    ok = out[t] == 3 * t + 3;
  ok = ok && throws<std::out_of_range>([] { units::Angle::degrees(400); });
  ok = ok && throws<std::range_error>([] { Count(-1); });
  ok = ok && throws<std::length_error>([] { Pair({1}); });
  std::puts(ok ? "PASS" : "FAIL");
  return !ok;
}
