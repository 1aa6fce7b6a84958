// expect: fix cuda-device-throw
// flags: -std=c++17 --expt-relaxed-constexpr
// at(), value() and get() on the standard types, whose checks nvcc would drop.
#include <array>
#include <optional>
#include <variant>
#include <cstdio>
#include <stdexcept>
#include <string>

template <class T, std::size_t N> __host__ __device__ T pick(const std::array<T, N> &values, int i) { return values.at(i); }

__host__ __device__ std::optional<int> halve(int n) {
  if (n % 2) return std::nullopt;
  return n / 2;
}

__host__ __device__ int mix(int i, int n) {
  std::array<std::array<int, 2>, 2> grid{{{1, 2}, {3, 4}}};
  auto *row = &grid.at(1);
  row->at(i++) += 10;
  return grid.at(1).at(i - 1) + pick(grid[0], 1) + halve(n).value();
}

__host__ __device__ int number(bool whole) {
  const std::variant<int, float> v = whole ? std::variant<int, float>(1) : std::variant<int, float>(2.f);
  return std::get<int>(v) + std::get<0>(v);
}

__global__ void kernel(int *out) {
  const int t = threadIdx.x;
  out[t] = mix(t % 2, 2 * t) + number(t >= 0);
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
    ok = out[t] == 17 + t % 2 + t;
  ok = ok && throws<std::out_of_range>([] { mix(2, 2); });
  ok = ok && throws<std::bad_optional_access>([] { mix(0, 1); });
  ok = ok && throws<std::bad_variant_access>([] { number(false); });
  std::puts(ok ? "PASS" : "FAIL");
  return !ok;
}
