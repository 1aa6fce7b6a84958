// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A kernel writes the member of another object.
#include <cstdio>
#include <cstdlib>
#include <new>
template <class F> __global__ void each(F f) { f(threadIdx.x); }
struct S {
  float *d_; float g_;
  void run() {
    each<<<1, 4>>>([=] __device__(int i) { d_[i] = g_; });
  }
};
__global__ void estimate(float *gain) { *gain = 3; }
static int run() {
  float *o, *o2;
  cudaMallocManaged(&o, 16);
  cudaMallocManaged(&o2, 16);
  S fixed{o, 2};
  fixed.run();
  S *tuned;
  cudaMallocManaged(&tuned, sizeof(S));
  tuned->d_ = o2;
  estimate<<<1, 1>>>(&tuned->g_);
  tuned->run();
  cudaDeviceSynchronize();
  return o[0] != 2 || o2[0] != 3;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
