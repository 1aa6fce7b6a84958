// RUN: %check_cutidy %s %t --run -- -std=c++17 -DNDEBUG

#include <cstdio>
#include <stdexcept>
#include <string>

#define HD __host__ __device__
#define ENSURE(c) ((c) ? (void)0 : throw std::runtime_error(#c))

inline void require(bool holds, const std::string &what) {
  if (!holds)
    throw std::runtime_error(what);
}

struct Base {
  HD Base(int n, float f, int &calls, const char *name = "base") : n(n ? n : throw std::runtime_error("n")) {
    // CHECK: :[[@LINE-1]]:6: warning: constructor of 'Base' may throw, which device code cannot do [cuda-throwing-constructor]
    // CHECK: :[[@LINE-2]]:78: note: it throws here
    ENSURE(n < 100);
    require(n != 13, std::string(name) + " is unlucky");
    if (f < 0 || n == 7)
      throw std::runtime_error("f");
    if (++calls > 5)
      throw std::runtime_error("calls");
  }
  unsigned n;
};

struct Derived : Base {
  HD Derived(int n, int &calls) : Base(n, 1, calls) {}
};

class Table {
public:
  HD Table(int size = 2) {
    // CHECK: :[[@LINE-1]]:6: warning: constructor of 'Table' may throw
    if (size > 8)
      throw std::runtime_error("size");
    sum = 0;
    for (int i = 0; i < size; ++i) {
      sum += i;
      sum *= 2;
    }
    sum += 1;
  }
  int sum;
};

HD int both(int n) {
  int calls = 0;
  const Derived d(n, calls);
  return d.n + calls;
}

__device__ Table convert(Table t) { return t.sum; }

template <class T> __device__ int generic(T n) {
  Table named(n);
  int calls = Table().sum + Table{}.sum;
  const int two = 2;
  calls += Derived(two, calls).n;
  calls += Derived{two, calls}.n;
  calls += Table(two).sum + Table{n}.sum;
  return calls + named.sum;
}

__global__ void kernel(int *out) {
  *out = generic(*out);
  Table a, b{}, c = *out;
  Table *d = new Table;
  *out = both(*out) + a.sum + b.sum + c.sum + d->sum + convert({3}).sum;
}

int main() {
  int caught = 0;
  for (int n : {0, 7, 13, 100})
    try {
      both(n);
    } catch (const std::runtime_error &) {
      ++caught;
    }
  std::puts(caught == 4 && both(2) == 3 && Table(3).sum == 9 ? "PASS" : "FAIL");
}
