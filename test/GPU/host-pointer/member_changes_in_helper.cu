// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The helper that launches a lambda advances the time.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}

template <class F> __global__ void each(F f) { f(); }
struct Sim {
  int time = 0;
  template <class F> void steps(int n, F f) {
    for (int i = 0; i < n; ++i) {
      ++time;
      each<<<1, 1>>>(f);
      cudaDeviceSynchronize();
    }
  }
  void run(int *out) {
    steps(3, [=] __device__() { *out += time; });
  }
};
int main() {
  int *out;
  cudaMallocManaged(&out, 4);
  *out = 0;
  Sim sim;
  sim.run(out);
  const int status = *out != 6;
  puts(status ? "FAIL" : "PASS");
  return status;
}
