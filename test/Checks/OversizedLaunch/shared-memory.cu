// RUN: %check_cutidy %s %t -- -std=c++17 -arch=sm_90

template <typename T, int Tag = 0> __global__ void stage(T *p) {
  extern __shared__ char bytes[];
  p[threadIdx.x] = bytes[threadIdx.x];
}
__global__ void late(int *) {}
__global__ void small(int *) {}
__global__ void prepared(int *) {}
__global__ void overloaded(int *) {}
__global__ void overloaded(float *) {}
__global__ void configured(int *) {}
__global__ void inMacro(int *) {}

constexpr auto Limit = cudaFuncAttributeMaxDynamicSharedMemorySize;
#define LAUNCH(kernel, words, p) do { kernel<<<1, 32, (words) * sizeof(int)>>>(p); } while (0)

void prepare() { cudaFuncSetAttribute(prepared, Limit, 65536); }

void run(int *i, float *f) {
  cudaFuncSetAttribute(stage<int>, Limit, 65536);
  stage<<<1, 32, 65536>>>(i);
  stage<<<1, 32, 65536>>>(f);
  // CHECK: :[[@LINE-1]]:18: warning: launch fails: 65536 bytes of dynamic shared memory are more than the 48 KiB that a kernel gets without asking [cuda-oversized-launch]

  late<<<1, 32, 65536>>>(i);
  // CHECK: :[[@LINE-1]]:17: warning: launch fails: 65536 bytes
  cudaFuncSetAttribute(late, Limit, 65536);

  cudaFuncSetAttribute(small, Limit, 50000);
  cudaFuncSetAttribute(small, cudaFuncAttributePreferredSharedMemoryCarveout, 100000);
  small<<<1, 32, 65536>>>(i);
  // CHECK: :[[@LINE-1]]:18: warning: launch fails: 65536 bytes
  // CHECK: :[[@LINE-4]]:3: note: this asks for only 50000 bytes

  prepared<<<1, 32, 65536>>>(i);

  overloaded<<<1, 32, 65536>>>(f);
  // CHECK: :[[@LINE-1]]:23: warning: launch fails: 65536 bytes

  cudaLaunchConfig_t config = {1, 32, 65536};
  cudaLaunchKernelEx(&config, configured, i);
  // CHECK: :[[@LINE-1]]:31: warning: launch fails: 65536 bytes

  LAUNCH(inMacro, 20000, i);
  // CHECK: :[[@LINE-1]]:3: warning: launch fails: 80000 bytes
}
