// RUN: %check_cutidy %s %t --unfixed -- -std=c++17 -rdc=true
#include <cooperative_groups.h>

__global__ void shuffles(int *p) { p[threadIdx.x] = __shfl_down_sync(~0u, p[threadIdx.x], 1); }
__global__ void votes(int *p) { p[threadIdx.x] = __ballot_sync(~0u, p[threadIdx.x]); }
__global__ void groups(int *p) { p[cooperative_groups::this_thread_block().thread_rank()] = 1; }
__global__ void assembly(int *p) {
  unsigned thread;
  asm("mov.u32 %0, %%tid.x;" : "=r"(thread));
  p[thread] = 1;
}
__global__ void wholeIndex(int *p) {
  const uint3 block = blockIdx;
  p[block.y] = 1;
}
__device__ void elsewhere(int *p);
__global__ void callsOut(int *p) { elsewhere(p); }
__global__ void declaredOnly(int *p);
__global__ void unguarded(int *p) { p[blockIdx.x * blockDim.x + threadIdx.x] = 1; }
__global__ void guardsOneStore(int *p, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    p[i] = 1;
  p[n + i] = 2;
}
__device__ int lane() { return threadIdx.x; }
__global__ void sharesHelper(int *p) { p[lane()] = 1; }
__global__ void sharesHelperToo(int *p) { p[blockIdx.x * 32 + lane()] = 1; }

void run(int *p) {
  shuffles<<<1, 2048>>>(p);
  // CHECK: :[[@LINE-1]]:17: warning: launch fails: block of 2048
  // CHECK: note: no fix: the kernel exchanges values within a warp
  votes<<<1, 2048>>>(p);
  // CHECK: :[[@LINE-1]]:14: warning: launch fails: block of 2048
  // CHECK: note: no fix: the kernel takes a vote within a warp
  groups<<<1, 2048>>>(p);
  // CHECK: :[[@LINE-1]]:15: warning: launch fails: block of 2048
  // CHECK: note: no fix: the kernel uses cooperative groups
  assembly<<<1, 2048>>>(p);
  // CHECK: :[[@LINE-1]]:17: warning: launch fails: block of 2048
  // CHECK: note: no fix: the kernel reads its place in the block in PTX
  wholeIndex<<<dim3(1, 70000), 1>>>(p);
  // CHECK: :[[@LINE-1]]:16: warning: launch fails: grid.y of 70000
  // CHECK: note: no fix: the kernel reads blockIdx as a whole
  callsOut<<<1, 2048>>>(p);
  // CHECK: :[[@LINE-1]]:17: warning: launch fails: block of 2048
  // CHECK: note: no fix: the kernel runs 'elsewhere', whose body is not in view
  declaredOnly<<<1, 2048>>>(p);
  // CHECK: :[[@LINE-1]]:21: warning: launch fails: block of 2048
  // CHECK: note: no fix: the kernel is defined in another file
  unguarded<<<100 / 128, 128>>>(p);
  // CHECK: :[[@LINE-1]]:15: warning: launch fails: grid.x is zero
  // CHECK: note: no fix: a block that is only partly needed would run past the data
  guardsOneStore<<<100 / 128, 128>>>(p, 100);
  // CHECK: :[[@LINE-1]]:20: warning: launch fails: grid.x is zero
  // CHECK: note: no fix: a block that is only partly needed would run past the data
  sharesHelper<<<1, 2048>>>(p);
  // CHECK: :[[@LINE-1]]:21: warning: launch fails: block of 2048
  // CHECK: note: no fix: the indexing in 'lane' would have to change, and other code uses it too
}
