// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The lambda indexes from one member to the next.
#include <cstdio>
#include <cstdlib>
#include <type_traits>
#include <iterator>

template <class F> __global__ void each(F f) { f(threadIdx.x); }
struct S {
  float *out_;
  float x_, y_, z_;
  void run() const {
    each<<<1, 3>>>([=] __device__(int i) { out_[i] = (&x_)[i]; });
  }
};
static int run() {
  float *o;
  cudaMallocManaged(&o, 16);
  S s{o, 1, 2, 3};
  s.run();
  cudaDeviceSynchronize();
  return o[2] != 3;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
