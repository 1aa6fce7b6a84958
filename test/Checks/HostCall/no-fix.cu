// RUN: %check_cutidy %s %t --unfixed -- -std=c++17
#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <iostream>
#include <limits>
#include <string>

int g_total;
constexpr int kLimit = 4;
const int kShared[] = {1, 2};
int on_host(int i) { return kShared[i]; }

int noise() { return std::min(rand(), 3); }
int jitter(int v) { return v + noise(); }
int sample(int v) { return jitter(v); }
int elsewhere(int v);
int cached() { static int first = g_total; return first; }
int tickets() { static int issued; return ++issued; }
int pause() { asm("pause"); return 0; }

#define GETTER(name, value) int name() { return value; }
GETTER(width, 4)
GETTER(seed, rand())

struct Shape {
  virtual int sides() const { return 0; }
};

namespace seats {
struct Seat { int guest; };
__host__ __device__ void swap(Seat &, Seat &) {}
} // namespace seats

struct Fixed {};
template <> struct std::numeric_limits<Fixed> {
  static __host__ __device__ Fixed max() { return {}; }
};
template <class T> __device__ T top() { return std::numeric_limits<T>::max(); }

__global__ void kernel(int *out, int i, const Shape *shape, seats::Seat *seat) {
  std::cout << "thread " << i << ' ' << 1.5 << std::endl;
  std::string name = "a";
  name += 'b';
  out[0] = name.size();
  out[1] = sample(i);
  out[2] = elsewhere(i);
  out[3] = g_total;
  out[4] = kShared[i];
  out[5] = errno;
  out[6] = cached();
  out[7] = tickets();
  out[8] = pause();
  out[9] = width();
  out[10] = shape->sides();
  const int &least = std::min(i, kLimit);
  std::swap(seat[least], seat[1]);
  out[11] = top<int>();
  top<Fixed>();
}

template <class F> __global__ void apply(F f) { f(); }
void fill(int *out) {
  apply<<<1, 1>>>([=] { *out = 1; });
}
