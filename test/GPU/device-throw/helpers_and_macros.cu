// expect: fix cuda-device-throw
// flags: -std=c++17 -DNDEBUG
// Errors go through helpers and a streaming macro, with names that only the messages use.
#include <iostream>
#include <sstream>
#include <cstdio>
#include <stdexcept>
#include <string>

#define FAIL(parts)                           \
  do {                                        \
    std::ostringstream stream;                \
    stream << parts;                          \
    throw std::runtime_error(stream.str());   \
  } while (0)
#define CHECK(cond, parts) if (!(cond)) FAIL(#cond << ": " << parts)

[[noreturn]] static void badIndex(int i) { throw std::out_of_range(std::to_string(i)); }
[[noreturn]] static void reject(const std::string &why) { throw std::invalid_argument(why); }
static std::string describe(int n) { return "n = " + std::to_string(n); }

inline void require(bool holds, const std::string &what) {
  if (!holds) throw std::domain_error(what);
}

inline int positive(int n) {
  if (n <= 0) throw std::range_error("not positive");
  return n;
}

__host__ __device__ int score(int n) {
  const int excess = n - 100;
  CHECK(n <= 100, "too large by " << excess);
  if (n == -1) badIndex(n);
  if (n == -2) reject(describe(n));
  require(n != -3, "minus three");
  if (n == -4) {
    const std::string text = describe(n);
    std::cerr << text << '\n';
    throw std::logic_error(text);
  }
  return positive(n + 1);
}

int parse(int n) {
  if (n > 0) return n;
  FAIL("cannot parse " << n);
}

__global__ void kernel(int *out) {
  const int t = threadIdx.x;
  out[t] = score(t);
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
    ok = out[t] == t + 1;
  ok = ok && throws<std::runtime_error>([] { score(101); });
  ok = ok && throws<std::out_of_range>([] { score(-1); });
  ok = ok && throws<std::invalid_argument>([] { score(-2); });
  ok = ok && throws<std::domain_error>([] { score(-3); });
  ok = ok && throws<std::range_error>([] { score(-5); });
  ok = ok && throws<std::runtime_error>([] { parse(0); });
  std::puts(ok ? "PASS" : "FAIL");
  return !ok;
}
