// expect: fix cuda-device-throw
// flags: -std=c++17 -DNDEBUG
// Throw expressions in constexpr functions, conditional chains and macros stay usable in constant expressions.
#include <cstdio>
#include <stdexcept>
#include <string>

#define CHECKED(x) ((x) >= 0 ? (x) : throw std::range_error(#x))
#define BAD_DIGIT throw std::invalid_argument("digit")

__host__ __device__ constexpr int digit(char c) {
  return c >= '0' && c <= '9' ? c - '0' : c == 'x' ? 10 : BAD_DIGIT;
}
static_assert(digit('7') == 7);

__host__ __device__ inline int &cell(int *row, int i) { return i < 0 ? throw std::out_of_range("cell") : row[i]; }

__host__ __device__ constexpr int root(int n) {
  int r = 0;
  while ((r + 1) * (r + 1) <= CHECKED(n)) ++r;
  return r;
}
static_assert(root(17) == 4);

__host__ __device__ int unreached(int n) {
  if (n < 0) throw std::domain_error("negative");
  return n;
}

__global__ void kernel(int *out) {
  const int t = threadIdx.x;
  constexpr int four = root(16);
  cell(out, t) = digit('0' + t % 10) + root(t * t) + four;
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
    ok = out[t] == t % 10 + t + 4;
  ok = ok && throws<std::invalid_argument>([] { digit('?'); });
  ok = ok && throws<std::out_of_range>([] { cell(nullptr, -1); });
  ok = ok && throws<std::range_error>([] { root(-1); });
  ok = ok && throws<std::domain_error>([] { unreached(-1); });
  std::puts(ok ? "PASS" : "FAIL");
  return !ok;
}
