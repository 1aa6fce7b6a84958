// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// Copies would give the two sides different captures.
#include <cstdio>
#include <cstdlib>

template <class F> __global__ void each(F f) { f(threadIdx.x); }
struct Op {
  int *out_;
  int k_ = 3;
  void run(int mode) {
    each<<<1, 4>>>([=] __device__(int t) {
      int v = 0;
#ifdef __CUDA_ARCH__
      v = __popc(k_) + 1;
#endif
      out_[t] = v;
    });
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
