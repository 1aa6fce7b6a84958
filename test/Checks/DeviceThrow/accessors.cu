// RUN: %check_cutidy %s %t --run -- -std=c++17 --expt-relaxed-constexpr

#include <array>
#include <cstdio>
#include <optional>
#include <stdexcept>
#include <variant>

using Grid = std::array<std::array<int, 2>, 2>;

__host__ __device__ int read(const Grid *grid, int i, std::optional<int> extra,
                             const std::variant<int, float> &either) {
  int sum = grid->at(1).at(i++);
  // CHECK: :[[@LINE-1]]:19: warning: device code calls 'std::array::at', which may throw; nvcc drops the check without a word [cuda-device-throw]
  // CHECK: :[[@LINE-2]]:25: warning: device code calls 'std::array::at'
  sum += extra.value();
  // CHECK: :[[@LINE-1]]:16: warning: device code calls 'std::optional::value'
  return sum + i + std::get<int>(either);
  // CHECK: :[[@LINE-1]]:20: warning: device code calls 'std::get'
}

__global__ void kernel(int *out, Grid grid) { *out = read(&grid, *out, 1, 2); }

int main() {
  const Grid grid{{{1, 2}, {3, 4}}};
  bool ok = read(&grid, 1, 10, 100) == 116;
  try {
    read(&grid, 2, 0, 0);
    ok = false;
  } catch (const std::out_of_range &) {
  }
  std::puts(ok ? "PASS" : "FAIL");
}
