// RUN: %check_cutidy %s %t -- -std=c++17
#include <cuda/atomic>

__global__ void waiter(volatile int *flag) {
  while (!*flag) {}
}
__global__ void writer(volatile int *flag) { *flag = 1; }
__global__ void store(volatile int *where, int value) { *where = value; }

void comments(int *flag, cudaStream_t a, cudaStream_t b) {
  // Wait.
  waiter<<<1, 1, 0, a>>>(flag); // Behind the waiter.
  // CHECK: :[[@LINE-1]]:3: warning: kernel 'waiter' spins on memory that only a later launch writes [cuda-cross-kernel-wait]
  // CHECK: :5:3: note: 'waiter' waits here
  // CHECK: :7:52: note: this write would end the wait
  // CHECK: :[[@LINE-4]]:3: note: 'waiter' is launched first
  // CHECK: :[[@LINE+3]]:3: note: 'writer' is launched later; CUDA does not promise that the two overlap

  /* Write. */
  writer<<<1, 1, 0, b>>>(flag);
}

void one_line(int *flag) {
  waiter<<<1, 1>>>(flag); writer<<<1, 1>>>(flag); // Go.
  // CHECK: :[[@LINE-1]]:3: warning: kernel 'waiter'
  // CHECK: note: 'writer' is launched later; it is queued behind 'waiter'
}

// A kernel that clears the flag is no writer, and the host goes on blocking
// for the waiter.
void cleared_first() {
  int *flag;
  cudaMallocManaged(&flag, sizeof(int));
  *flag = 1;
  store<<<1, 1>>>(flag, 0);
  waiter<<<1, 1>>>(flag);
  // CHECK: :[[@LINE-1]]:3: warning: kernel 'waiter'
  // CHECK: :[[@LINE+1]]:3: note: the host blocks here until 'waiter' has finished
  cudaDeviceSynchronize();
  writer<<<1, 1>>>(flag);
}

__global__ void gather(volatile int *flags, int count, int *out) {
  for (int i = 0; i < count; ++i)
    while (flags[i] == 0) __nanosleep(100);
  *out = count;
}
__global__ void twice(int *out) { *out *= 2; }

// What uses the waiter's result stays after it.
void several_writers() {
  int *flags, *out;
  cudaMalloc(&flags, 12 * sizeof(int));
  cudaMalloc(&out, sizeof(int));
  cudaMemset(flags, 0, 12 * sizeof(int));
  gather<<<1, 1>>>(flags, 12, out);
  // CHECK: :[[@LINE-1]]:3: warning: kernel 'gather'
  twice<<<1, 1>>>(out);
  for (int i = 0; i < 11; ++i) writer<<<1, 1>>>(flags + i);
  writer<<<1, 1>>>(flags + 11);
}

__global__ void relay(volatile int *in, volatile int *out) {
  while (!*in) {}
  *out = 1;
}

void chain() {
  int *flags;
  cudaMalloc(&flags, 2 * sizeof(int));
  cudaMemset(flags, 0, 2 * sizeof(int));
  waiter<<<1, 1>>>(flags + 1);
  // CHECK: :[[@LINE-1]]:3: warning: kernel 'waiter'
  relay<<<1, 1>>>(flags, flags + 1);
  // CHECK: :[[@LINE-1]]:3: warning: kernel 'relay'
  writer<<<1, 1>>>(flags);
}

__global__ void until(volatile int *value, int wanted) {
  value[1 + threadIdx.x] = 0;
  while (*value != wanted) {}
}
__global__ void arrive(int *count) { atomicAdd(count, 1); }

void epoch_not_known(int *flag, int epoch) {
  cudaMemset(flag, 0, sizeof(int));
  until<<<1, 8>>>(flag, epoch);
  // CHECK: :[[@LINE-1]]:3: warning: kernel 'until'
  store<<<1, 1>>>(flag, epoch);
}

void counted(int *count) {
  cudaMemset(count, 0, sizeof(int));
  arrive<<<2, 3>>>(count);
  until<<<1, 1>>>(count, 6);
  until<<<1, 1>>>(count, 7);
  // CHECK: :[[@LINE-1]]:3: warning: kernel 'until'
  arrive<<<1, 1>>>(count);
}

__device__ cuda::atomic<int, cuda::thread_scope_device> phase;
template <int Old> __global__ void sleeper() { phase.wait(Old); }
__global__ void waker() {
  phase.store(1);
  phase.notify_all();
}
template <typename Kernel> void enqueue(Kernel kernel) {
  cudaLaunchConfig_t config = {};
  config.gridDim = config.blockDim = 1;
  cudaLaunchKernelEx(&config, kernel);
}

int main() {
  enqueue(sleeper<0>);
  // CHECK: :[[@LINE-1]]:3: warning: kernel 'sleeper'
  // CHECK: note: 'waker' is launched later; it is queued behind 'sleeper'
  enqueue(waker);
}
