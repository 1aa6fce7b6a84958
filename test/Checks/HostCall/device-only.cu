// RUN: %check_cutidy %s %t -- -std=c++17
#include <cmath>

int half_of(int v) { return v / 2; }
int global_index() { return blockIdx.x * blockDim.x + threadIdx.x; }
int pair_index() { return half_of(global_index()); }

int bits(unsigned v) {
#ifdef __CUDA_ARCH__
  return __popc(v);
#else
  return __builtin_popcount(v);
#endif
}

float norm(float v) {
  return [](float w) { return sqrtf(w); }(v);
}

__global__ void kernel(float *out) {
  out[0] = pair_index();
  // CHECK: :[[@LINE-1]]:12: warning: device code calls host function 'pair_index' [cuda-host-call]
  out[1] = bits(threadIdx.x);
  // CHECK: :[[@LINE-1]]:12: warning: device code calls host function 'bits' [cuda-host-call]
  out[2] = norm(*out);
  // CHECK: :[[@LINE-1]]:12: warning: device code calls host function 'norm' [cuda-host-call]
}

int on_host() { return half_of(bits(7)) + norm(4); }
