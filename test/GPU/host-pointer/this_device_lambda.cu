// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A kernel writes the object through a lambda's `this`.
#include <cstdio>

template <class F> __global__ void each(F f) { f(threadIdx.x); }
struct A {
  int a[4] = {};
  void run() {
    each<<<1, 4>>>([=] __device__(int i) { a[i] = 7; });
  }
};
static int run() {
  A x;
  x.run();
  return x.a[3] != 7;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
