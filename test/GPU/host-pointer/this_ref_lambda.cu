// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The host reads the object through a lambda's `this`.
#include <cstdio>

__global__ void set(int *p) { p[threadIdx.x] = 7; }
struct A {
  int h[4] = {};
  int run() {
    auto total = [&] { return h[0] + h[1] + h[2] + h[3]; };
    set<<<1, 4>>>(h);
    int got = total();
    return got;
  }
};
static int run() {
  A *a = new A;
  int bad = a->run() != 28;
  delete a;
  return bad;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
