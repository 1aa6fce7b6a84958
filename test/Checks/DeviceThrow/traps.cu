// RUN: %check_cutidy %s %t --run -- -std=c++17 -DNDEBUG --extended-lambda

#include <cstdio>
#include <sstream>
#include <stdexcept>
#include <string>

#define HD __host__ __device__

#define FAIL(parts)                          \
  do {                                       \
    std::ostringstream text;                 \
    text << parts;                           \
    throw std::runtime_error(text.str());    \
  } while (0)

[[noreturn]] static void badIndex(int i) {
  throw std::runtime_error(std::to_string(i));
  // CHECK: :[[@LINE-1]]:3: warning: device code cannot throw an exception [cuda-device-throw]
}

[[noreturn]] static void reject(const std::string &why) { throw std::runtime_error(why); }

inline void require(bool holds, const std::string &what) {
  if (!holds)
    throw std::runtime_error(what);
}

HD constexpr int digit(char c) {
  return c >= '0' ? c - '0' : throw std::runtime_error("digit");
  // CHECK: :[[@LINE-1]]:31: warning: device code cannot throw an exception
}
static_assert(digit('4') == 4);

HD int score(int n) {
  const int excess = n - 100;
  if (n == -1)
    badIndex(n);
  if (n == -2)
    reject("minus " + std::to_string(-n));
  // CHECK: :[[@LINE-1]]:5: warning: device code calls 'reject', which throws [cuda-device-throw]
  require(n != -3, "minus three");
  // CHECK: :[[@LINE-1]]:3: warning: device code calls 'require', which may throw [cuda-device-throw]
  if (n <= 100)
    return n;
  FAIL("too large by " << excess);
  // CHECK: :[[@LINE-1]]:3: warning: device code cannot throw an exception
}

HD int translated(int n) {
  try {
    // CHECK: :[[@LINE-1]]:3: warning: device code cannot catch an exception [cuda-device-throw]
    return score(n);
  } catch (const std::runtime_error &error) {
    throw std::logic_error(error.what());
  }
}

HD void unreached(int n) {
  if (n)
    throw n;
  // CHECK: :[[@LINE-1]]:5: warning: device code cannot throw an exception
  // CHECK: note: nvcc compiles 'unreached' for the device even though no kernel here calls it
}

template <class Action> __global__ void kernel(int *out, Action action) {
  if (!out)
    throw 0;
  // CHECK: :[[@LINE-1]]:5: warning: device code cannot throw an exception
  *out = action(translated(*out) + digit(*out));
}

void launch(int *out, int code) {
  kernel<<<1, 1>>>(out, [=] HD(int n) {
    if (n < 0)
      throw code;
    // CHECK: :[[@LINE-1]]:7: warning: device code cannot throw an exception
    return n;
  });
}

// Nothing in the block can throw, so the device has no use for the handler.
HD int doubled(int n) { return 2 * n; }
__global__ void wary(int *out) {
  try {
    // CHECK: :[[@LINE-1]]:3: warning: device code cannot catch an exception
    atomicAdd(out, doubled(threadIdx.x));
  } catch (...) {
    printf("failed\n");
  }
}

int parse(int n) {
  if (n > 0)
    return n;
  FAIL("cannot parse " << n);
}

int main() {
  int caught = 0;
  for (int n : {-1, -2, -3, 101})
    try {
      translated(n);
    } catch (const std::logic_error &) {
      ++caught;
    }
  std::puts(caught == 4 && translated(parse(5)) == 5 ? "PASS" : "FAIL");
}
