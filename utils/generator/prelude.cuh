// What every generated program starts with. None of it has a fault.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <iterator>
#include <limits>
#include <numeric>
#include <stdexcept>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#define BOTH __host__ __device__

constexpr int kLength = 8;
constexpr int kInputs = 36;

// An element whose moves and swaps show, and whose equal values can be told apart.
struct Item {
  int v, origin;
  BOTH Item(int v = 0, int origin = 0) : v(v), origin(origin) {}
  Item(const Item &) = default;
  Item &operator=(const Item &) = default;
  BOTH Item &operator=(Item &&other) {
    v = other.v, origin = other.origin, other.origin = -1;
    return *this;
  }
  BOTH int half() const { return v / 2; }
  BOTH Item &operator++() { return ++v, *this; }
  BOTH friend void swap(Item &x, Item &y) {
    const Item old = x;
    x.v = y.v, x.origin = y.origin + 100, y.v = old.v, y.origin = old.origin + 100;
  }
  BOTH friend Item operator+(const Item &x, const Item &y) { return {x.v + y.v, 0}; }
  BOTH friend Item operator*(const Item &x, const Item &y) { return {x.v * y.v % 11, 0}; }
  BOTH friend bool operator==(const Item &x, const Item &y) { return x.v == y.v; }
  BOTH friend bool operator!=(const Item &x, const Item &y) { return x.v != y.v; }
  BOTH friend bool operator<(const Item &x, const Item &y) { return x.v < y.v; }
  BOTH friend bool operator>(const Item &x, const Item &y) { return x.v > y.v; }
  BOTH friend bool operator<=(const Item &x, const Item &y) { return x.v <= y.v; }
  BOTH friend bool operator>=(const Item &x, const Item &y) { return x.v >= y.v; }
};

BOTH inline int num(int x) { return x; }
BOTH inline int num(const Item &x) { return x.v; }

// An iterator without random access.
struct Cursor {
  using iterator_category = std::bidirectional_iterator_tag;
  using value_type = int;
  using difference_type = std::ptrdiff_t;
  using pointer = int *;
  using reference = int &;
  int *at;
  BOTH int *base() const { return at; }
  BOTH int &operator*() const { return *at; }
  BOTH Cursor &operator++() { return ++at, *this; }
  BOTH Cursor &operator--() { return --at, *this; }
  BOTH Cursor operator++(int) { return {at++}; }
  BOTH Cursor operator--(int) { return {at--}; }
  BOTH bool operator==(const Cursor &other) const { return at == other.at; }
  BOTH bool operator!=(const Cursor &other) const { return at != other.at; }
};

template <class It> struct Span {
  It from, to;
  BOTH It begin() const { return from; }
  BOTH It end() const { return to; }
};
template <class It> BOTH Span<It> spanOf(It from, It to) { return {from, to}; }
#if __cplusplus >= 202002L
template <class It> inline constexpr bool std::ranges::enable_borrowed_range<Span<It>> = true;
#endif

// A functor with state: true on every second call.
struct Alternate {
  int calls;
  BOTH int operator()() { return ++calls * 3; }
  template <class T> BOTH bool operator()(const T &) { return ++calls % 2; }
};

// A scenario's input, and a record of all that it does.
struct Probe {
  int ints[4][kLength];
  Item items[4][kLength];
  int n, m, touches;
  unsigned hash;

  // The order of evaluation among arguments is open, so this only counts.
  template <class T> BOTH T touch(T value) { return ++touches, value; }

  BOTH int note(long long value) {
    hash = hash * 1000003u + unsigned(value) + unsigned(value >> 32) + 1;
    return 1;
  }
  BOTH int note(const void *at) { return note((const char *)at - (const char *)this); }
  BOTH int note(int value) { return note(value * 4LL); }
  BOTH int note(unsigned value) { return note(value * 4LL + 1); }
  BOTH int note(long value) { return note(value * 4LL + 2); }
  BOTH int note(double value) { return note((long long)(value * 64)); }
  BOTH int note(const Item &item) { return note(item.v); }
  BOTH int note(const Alternate &functor) { return note(functor.calls); }
  template <class It> BOTH auto note(const It &it) -> decltype(it.base(), 0) {
    return note(it.base());
  }
#if __cplusplus >= 202002L
  template <class A, class B> BOTH int note(const std::ranges::in_out_result<A, B> &r) {
    return note(r.in), note(r.out);
  }
  template <class A, class B> BOTH int note(const std::ranges::in_in_result<A, B> &r) {
    return note(r.in1), note(r.in2);
  }
  template <class A, class B> BOTH int note(const std::ranges::in_fun_result<A, B> &r) {
    return note(r.in), note(r.fun);
  }
  template <class A, class B, class C>
  BOTH int note(const std::ranges::in_in_out_result<A, B, C> &r) {
    return note(r.in1), note(r.in2), note(r.out);
  }
#endif
};

// Rows 0 and 1 are inputs, often equal; row 2 is for output; row 3 is sorted.
inline Probe makeProbe(int input) {
  Probe p{};
  p.n = input % (kLength + 1);
  p.m = input % 4 == 3 ? input % 7 : p.n;
  for (int i = 0; i < kLength; ++i) {
    p.ints[0][i] = (i * i * 5 + i * input + input / 3) % 7;
    p.ints[1][i] = p.ints[0][i] + (input % 3 == 0 && i == input % 5);
    p.ints[2][i] = -1 - i;
    p.ints[3][i] = (i + input % 3) * (1 + input % 2) / 2;
    for (int row = 0; row < 4; ++row) {
      p.items[row][i].v = p.ints[row][i];
      p.items[row][i].origin = row * kLength + i;
    }
  }
  return p;
}

inline int failures = 0;

inline void expect(bool holds, const char *where, const char *scenario) {
  if (!holds) ++failures, std::printf("wrong %s: %s\n", where, scenario);
}

// Holds the rewritten scenario against the original, which only the host runs.
inline void compare(void (*original)(Probe &), void (*rewritten)(Probe &),
                    void (*kernel)(Probe *), const char *scenario) {
  std::vector<Probe> want, got;
  for (int input = 0; input < kInputs; ++input) want.push_back(makeProbe(input));
  got = want;
  const size_t bytes = kInputs * sizeof(Probe);
#ifndef CPU_ONLY
  Probe *device = nullptr;
  cudaMalloc(&device, bytes);
  cudaMemcpy(device, want.data(), bytes, cudaMemcpyHostToDevice);
#endif
  for (int input = 0; input < kInputs; ++input) original(want[input]), rewritten(got[input]);
  expect(!std::memcmp(want.data(), got.data(), bytes), "on the host", scenario);
#ifndef CPU_ONLY
  void *arguments[] = {&device};
  const bool ran = cudaLaunchKernel((void *)kernel, 1, kInputs, arguments) == cudaSuccess &&
                   cudaMemcpy(got.data(), device, bytes, cudaMemcpyDeviceToHost) == cudaSuccess;
  expect(ran && !std::memcmp(want.data(), got.data(), bytes), "on the device", scenario);
  cudaFree(device);
#endif
}

// Checks that `launch` adds each cell's number to it, once.
inline void expectCovered(void (*launch)(int *), int cells, const char *scenario) {
#ifndef CPU_ONLY
  const int slack = 4096;
  std::vector<int> got(cells + slack);
  int *device = nullptr;
  cudaMalloc(&device, got.size() * sizeof(int));
  cudaMemset(device, 0, got.size() * sizeof(int));
  launch(device);
  bool holds = cudaGetLastError() == cudaSuccess &&
               cudaMemcpy(got.data(), device, got.size() * sizeof(int), cudaMemcpyDeviceToHost) ==
                   cudaSuccess;
  for (int i = 0; i < cells + slack; ++i) holds = holds && got[i] == (i < cells ? i + 1 : 0);
  expect(holds, "on the device", scenario);
  cudaFree(device);
#endif
}
