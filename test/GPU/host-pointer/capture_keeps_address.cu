// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The lambda keeps the address of a member.
#include <cstdio>
#include <cstdlib>
#include <type_traits>
#include <iterator>

template <class F> __global__ void each(F f) { f(threadIdx.x); }
struct Mat { float albedo; };
struct Hit { const Mat *m; };
__global__ void shade(const Hit *h, float *o) { o[threadIdx.x] = h[threadIdx.x].m->albedo; }
struct Scene {
  Hit *hits_;
  Mat mat_;
  void trace() const {
    each<<<1, 4>>>([=] __device__(int i) { hits_[i].m = &mat_; });
  }
};
static int run() {
  float *o;
  cudaMallocManaged(&o, 16);
  Hit *h;
  cudaMallocManaged(&h, 4 * sizeof(Hit));
  Scene s{h, {3}};
  s.trace();
  cudaDeviceSynchronize();
  return h[0].m->albedo != 3;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
