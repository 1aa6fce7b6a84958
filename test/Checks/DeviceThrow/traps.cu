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
// CHECK-FIXES:      #ifdef __CUDA_ARCH__
// CHECK-FIXES-NEXT: #define FAIL(parts)
// CHECK-FIXES-NEXT:   do {
// CHECK-FIXES-NEXT:     __trap();
// CHECK-FIXES-NEXT:   } while (0)
// CHECK-FIXES-NEXT: #else

[[noreturn]] static void badIndex(int i) {
  throw std::runtime_error(std::to_string(i));
  // CHECK: :[[@LINE-1]]:3: warning: device code cannot throw an exception [cuda-device-throw]
}
// CHECK-FIXES: {{\[\[}}noreturn]] HD static void badIndex(int i) {

[[noreturn]] static void reject(const std::string &why) { throw std::runtime_error(why); }
// CHECK-FIXES: {{\[\[}}maybe_unused]] static void reject(

inline void require(bool holds, const std::string &what) {
  if (!holds)
    throw std::runtime_error(what);
}

HD constexpr int digit(char c) {
  return c >= '0' ? c - '0' : throw std::runtime_error("digit");
  // CHECK: :[[@LINE-1]]:31: warning: device code cannot throw an exception
  // CHECK-FIXES: return (c >= '0' ? void() : __trap(), c - '0');
}
static_assert(digit('4') == 4);

HD int score(int n) {
  const int excess = n - 100;
  // CHECK-FIXES: {{\[\[}}maybe_unused]] const int excess
  if (n == -1)
    badIndex(n);
  if (n == -2)
    reject("minus " + std::to_string(-n));
  // CHECK: :[[@LINE-1]]:5: warning: device code calls 'reject', which throws [cuda-device-throw]
  require(n != -3, "minus three");
  // CHECK: :[[@LINE-1]]:3: warning: device code calls 'require', which may throw [cuda-device-throw]
  // CHECK-FIXES: if (n == -3)
  // CHECK-FIXES: __trap();
  if (n <= 100)
    return n;
  FAIL("too large by " << excess);
  // CHECK: :[[@LINE-1]]:3: warning: device code cannot throw an exception
  // CHECK-FIXES: {{^}}  FAIL("too large by " << excess);
}

HD int translated(int n) {
  try {
    // CHECK: :[[@LINE-1]]:3: warning: device code cannot catch an exception [cuda-device-throw]
    return score(n);
  } catch (const std::runtime_error &error) {
    throw std::logic_error(error.what());
  }
}
// CHECK-FIXES:      #ifndef __CUDA_ARCH__
// CHECK-FIXES-NEXT:   try
// CHECK-FIXES-NEXT: #endif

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
  // CHECK-FIXES:      if (!out)
  // CHECK-FIXES-NEXT:   __trap();
  *out = action(translated(*out) + digit(*out));
}

void launch(int *out, int code) {
  kernel<<<1, 1>>>(out, [=] HD(int n) {
    if (n < 0)
      throw code;
    // CHECK: :[[@LINE-1]]:7: warning: device code cannot throw an exception
    // CHECK-FIXES: ((void)code, __trap());
    return n;
  });
}

// Nothing in the block can throw, so the device has no use for the handler.
HD int doubled(int n) { return 2 * n; }
__global__ void wary(int *out) {
  try {
    // CHECK: :[[@LINE-1]]:3: warning: device code cannot catch an exception
    // CHECK-FIXES: #ifndef __CUDA_ARCH__
    atomicAdd(out, doubled(threadIdx.x));
  } catch (...) {
    *out = -1;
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
