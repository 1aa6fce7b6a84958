// RUN: %check_cutidy %s %t --unfixed -- -std=c++17 --expt-relaxed-constexpr

#include <stdexcept>
#include <string_view>

// A trap in here would take the place of the handler's result.
inline int narrow(int n) {
  if (n > 127)
    throw std::overflow_error("narrow");
  return n;
}

__global__ void saturate(int *out) {
  try {
    // CHECK: :[[@LINE-1]]:3: warning: device code cannot catch an exception [cuda-device-throw]
    *out = narrow(*out);
  } catch (const std::overflow_error &) {
    // CHECK: :[[@LINE-1]]:5: note: no fix: this handler lets the program carry on
    *out = 127;
  }
}

__global__ void tail(int *out, std::string_view text) {
  *out = text.substr(*out).size();
  // CHECK: :[[@LINE-1]]:15: warning: device code calls 'std::basic_string_view::substr', which may throw
  // CHECK: note: no fix: the exception is thrown inside the library
}
