// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// nvcc cannot capture a copy of an unnamed type.
#include <cstdio>
#include <cstdlib>

template <class F> __global__ void each(F f) { f(threadIdx.x); }
struct Op {
  int *out_;
  enum { Add, Mul } op_ = Mul;
  void run(int mode) {
    each<<<1, 4>>>([=] __device__(int t) { out_[t] = op_ == Mul ? 3 : 0; });
  }
};
static int run() {
  int *o; cudaMallocManaged(&o, 16);
  Op op;
  op.out_ = o;
  op.run(0);
  cudaDeviceSynchronize();
  return o[3] != 3;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
