// The checked lines are longer than the project's style allows.
// RUN: mkdir -p %t && echo "DisableFormat: true" > %t/.clang-format
// RUN: %check_cutidy %s %t/scratch -- -std=c++17 --extended-lambda
#include <algorithm>
#include <string>

int leaf(int v);
int middle(int v) { return leaf(v) + (v > 0 ? leaf(v - 1) : 0); }
__host__ int leaf_user(int v) { return std::max(middle(v), 2); }
int leaf(int v) { return v; }
int untouched(int v) { return v; }

struct Counter {
  explicit Counter(int start);
  ~Counter() {}
  [[nodiscard]] static int step() { return 1; }
  friend int operator+(const Counter &c, int v) { return c.count + v; }
  int count;
};
Counter::Counter(int start) : count(start + step()) {}

template <class T> T twice(T v) { return v + v; }
std::string echo(std::string text) { return twice(text); }

template <class T> int rank(T) { return 0; }
template <> int rank<char>(char) { return 1; }
template int rank<long>(long);

#define GETTER(name, value) inline int name() { return value; }
GETTER(width, 4)
GETTER(height, 5)

constexpr int tile(int v) { return v * 2; }

struct Shape {
  virtual int sides() const = 0;
};
struct Square : Shape {
  int sides() const override { return 4; }
};

template <class F> __device__ int call(F f) { return f(1); }
// CHECK: :[[@LINE-1]]:54: warning: device code calls host function 'Next::operator()' [cuda-host-call]
struct Next {
  int operator()(int v) const { return v + 1; }
};
struct Previous {
  int operator()(int v) const { return v - 1; }
};

__global__ void kernel(int *out, int v) {
  out[0] = leaf_user(v);
  // CHECK: :[[@LINE-1]]:12: warning: device code calls host function 'leaf_user' [cuda-host-call]
  Counter counter(v);
  // CHECK: :[[@LINE-1]]:11: warning: device code calls a host constructor of 'Counter' [cuda-host-call]
  out[1] = counter + v;
  // CHECK: :[[@LINE-1]]:20: warning: device code calls host function 'operator+' [cuda-host-call]
  out[2] = twice(v);
  // CHECK: :[[@LINE-1]]:12: warning: device code calls host function 'twice' [cuda-host-call]
  out[3] = rank(v);
  // CHECK: :[[@LINE-1]]:12: warning: device code calls host function 'rank' [cuda-host-call]
  out[4] = width();
  // CHECK: :[[@LINE-1]]:12: warning: device code calls host function 'width' [cuda-host-call]
  __shared__ int row[tile(4)];
  // CHECK: :[[@LINE-1]]:22: warning: device code calls host function 'tile' [cuda-host-call]
  row[v] = v;
  Square square;
  const Shape &shape = square;
  out[5] = shape.sides() + row[0];
  // CHECK: :[[@LINE-1]]:18: warning: device code calls host function 'Shape::sides' [cuda-host-call]
  out[6] = call(Next()) + call(Previous());
}

template <class F> __global__ void apply(F f) { f(threadIdx.x); }
// CHECK: :[[@LINE-1]]:49: warning: device code calls a host lambda [cuda-host-call]
void fill(int *out) {
  apply<<<1, 1>>>([=](int i) { out[i] = height(); });
}
