// RUN: %check_cutidy %s %t -- -std=c++17

// Clang rebuilds these forms when it instantiates them, and not always with the
// locations of their brackets.

#include <initializer_list>
#include <new>

#define HD __host__ __device__

template <class T> struct Above {
  HD Above(T v, T low = 0) : v(v) {
    // CHECK: :[[@LINE-1]]:6: warning: constructor of 'Above' may throw
    if (v <= low)
      throw 1;
  }
  T v;
};

struct List {
  HD List(std::initializer_list<int> values = {0}) : v(values.size()) {
    // CHECK: :[[@LINE-1]]:6: warning: constructor of 'List' may throw
    if (v == 0)
      throw 1;
  }
  int v;
};

template <class T> struct Wrapper : Above<T> {
  HD Wrapper(T x) : Above<T>{x} {}
};

template <class T> __device__ int forms(T t, int n, void *place) {
  Above<T> copied = t;
  Above deduced(t);
  int sum = Above<long>(n, -1).v;
  sum += (new Above<int>{n, n})->v;
  sum += (new (place) List)->v;
  sum += List{1, n}.v;
  return sum + copied.v + deduced.v + Wrapper<T>(t).v;
}

__global__ void kernel(int *out) {
  *out = forms(1.f + *out, *out, out) + forms(*out, *out, out);
}
