// expect: fix cuda-oversized-launch
// flags: -std=c++17
// The launch is in one macro, and names what a block in another declares.
#include <cstdio>

#define CALL(call) { cudaError_t e = (call); if (e != cudaSuccess) return e; }
#define DISPATCH(v, V, ...) switch (v) { \
  case 2: { constexpr int V = 2; __VA_ARGS__ break; } \
  case 1: { constexpr int V = 1; __VA_ARGS__ break; } }

template <int V> static __global__ void stage(int *p) {
  extern __shared__ int s[];
  s[16000] = V;
  *p = s[16000];
}

static cudaError_t run(int *p, int v) {
  void *args[] = {&p};
  DISPATCH(v, V, {
    auto kernel = stage<V>;
    CALL(cudaLaunchKernel((void *)kernel, 1, 1, args, 65536, 0));
  });
  return cudaDeviceSynchronize();
}

int main(int argc, char **) {
  int *p;
  cudaMallocManaged(&p, sizeof(int));
  const bool ok = run(p, argc) == cudaSuccess && *p == 1;
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
