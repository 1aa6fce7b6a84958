// RUN: %check_cutidy %s %t -- -std=c++17 --extended-lambda
#include <algorithm>
#include <string>

int leaf(int v);
int middle(int v) { return leaf(v) + (v > 0 ? middle(v - 1) : 0); }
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
struct Next {
  int operator()(int v) const { return v + 1; }
};
struct Previous {
  int operator()(int v) const { return v - 1; }
};

__global__ void kernel(int *out, int v) {
  out[0] = leaf_user(v);
  Counter counter(v);
  out[1] = counter + v;
  out[2] = twice(v);
  out[3] = rank(v);
  out[4] = width();
  __shared__ int row[tile(4)];
  row[v] = v;
  Square square;
  const Shape &shape = square;
  out[5] = shape.sides() + row[0];
  out[6] = call(Next()) + call(Previous());
}

template <class F> __global__ void apply(F f) { f(threadIdx.x); }
void fill(int *out) {
  apply<<<1, 1>>>([=](int i) { out[i] = height(); });
}
