// RUN: %check_cutidy %s %t --unfixed -- -std=c++17 --expt-relaxed-constexpr
// Each of these stands in the way of a fix, and the note says how.

#include <array>
#include <stdexcept>
#include <string>

__device__ int record(int *log) { return ++*log; }

__global__ void workInThrow(int *out) {
  if (*out < 0)
    throw record(out);
    // CHECK: :[[@LINE-1]]:5: warning:
    // CHECK: note: no fix: a trap would skip this work
}

__host__ __device__ int checked(int n) {
  if (n < 0)
    throw std::range_error("negative");
    // CHECK: :[[@LINE-1]]:5: warning:
  return n;
}

__global__ void workInHandler(int *out) {
  try {
  // CHECK: :[[@LINE-1]]:3: warning:
  // CHECK: note: no fix: a trap would skip this work of the handler
    *out = checked(*out);
  } catch (...) {
    out[1] = 1;
    throw;
  }
}

#define GUARDED(p) try { *p = 1; } catch (...) { throw; }
__global__ void tryInMacro(int *out) { GUARDED(out) }
// CHECK: :[[@LINE-1]]:40: warning:
// CHECK: note: no fix: the try block is part of a macro

inline void require(bool holds, const std::string &what) {
  if (!holds && what.size() > 2)
    throw std::logic_error(what);
}
__global__ void inseparable(int *out) { require(*out > 0, "positive"); }
// CHECK: :[[@LINE-1]]:41: warning:
// CHECK: note: no fix: the test cannot be separated from the code that builds the exception

using Row = std::array<int, 2>;

__global__ void inParentheses(Row *rows, int *out) { *out = (rows->at)(*out); }
// CHECK: :[[@LINE-1]]:61: warning:
// CHECK: note: no fix: the accessor is called indirectly

__global__ void twoEffects(Row *rows, int *out) { *out = rows[out[1]++].at(out[2]++); }
// CHECK: :[[@LINE-1]]:73: warning:
// CHECK: note: no fix: the object and the index both have side effects, whose order would be lost

struct Table {
  __device__ int at(int i) { return i; }
};
template <class C> __device__ int lookUp(C &c, int i) { return c.at(i); }
// CHECK: :[[@LINE-1]]:66: warning:
// CHECK: note: no fix: other instantiations of this template call another function here
__global__ void twoContainers(Row *row, Table *table, int *out) {
  *out = lookUp(*row, *out) + lookUp(*table, *out);
}

#define AT(c, i) ((c).at(i) + 1)
__global__ void accessorInMacro(Row *row, int *out) { *out = AT(*row, *out); }
// CHECK: :[[@LINE-1]]:62: warning:
// CHECK: note: no fix: part of the code to change comes from a macro

__host__ __device__ int cut(int n) {
  if (n < 0)
#if 1
    throw
    // CHECK: :[[@LINE-1]]:5: warning:
    // CHECK: note: no fix: the code to guard is cut by a preprocessor conditional
#endif
        n;
  return n;
}
