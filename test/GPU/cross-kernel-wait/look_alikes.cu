// expect: clean cuda-cross-kernel-wait
// flags: -std=c++17
// Loops on memory that later work also writes, none of which waits for that work.
#include <cstdio>
#include <thread>

__device__ int late;

#define SPIN_WHILE(condition)                               \
  for (const long long start = clock64(); (condition);)     \
    if (clock64() - start > 4000000000LL) { late = 1; break; }

__global__ void wait_for(volatile int* flag) { SPIN_WHILE(*flag == 0) }
__global__ void store(volatile int* where, int value) { *where = value; }

__global__ void locked_add(int* lock, volatile int* sum) {
  SPIN_WHILE(atomicCAS(lock, 0, 1) != 0)
  *sum = *sum + 1;
  __threadfence();
  atomicExch(lock, 0);
}

__global__ void grid_barrier(int* arrived) {
  atomicAdd(arrived, 1);
  SPIN_WHILE(atomicAdd(arrived, 0) < 4)
}

__global__ void leader_and_followers(volatile int* flag) {
  if (blockIdx.x != 0) { SPIN_WHILE(*flag == 0) }
  else *flag = 1;
}

__global__ void cancellable(volatile int* stop, int* out) {
  int sum = 0;
  for (int i = 0; i < 5000 && !*stop; ++i) sum += i;
  *out = sum;
}

__global__ void first_set(const volatile int* marks, int* out) {
  for (int i = 0; i < 200; ++i)
    if (marks[threadIdx.x + i]) { *out = i; return; }
}

__global__ void peek(volatile int* hint, int* out) {
  for (int tries = 0; tries < 8; ++tries)
    if (*hint) { *out = 1; return; }
}

static int* zeroed(int count = 1) {
  int* p;
  cudaMalloc(&p, count * sizeof(int));
  cudaMemset(p, 0, count * sizeof(int));
  cudaDeviceSynchronize();
  return p;
}

static volatile int* mapped() {
  int* p;
  cudaHostAlloc(&p, sizeof(int), cudaHostAllocMapped);
  *p = 0;
  return p;
}

static void within_one_kernel() {
  int *lock = zeroed(), *arrived = zeroed(), *flag = zeroed(), *sum = zeroed();
  locked_add<<<4, 1>>>(lock, sum);
  locked_add<<<4, 1>>>(lock, sum);
  grid_barrier<<<4, 1>>>(arrived);
  store<<<1, 1>>>(arrived, 9);
  leader_and_followers<<<2, 1>>>(flag);
  store<<<1, 1>>>(flag, 2);
}

static void not_waiting() {
  int *flag = zeroed(), *marks = zeroed(256), *out = zeroed();
  cancellable<<<1, 1>>>(flag, out);
  peek<<<1, 1>>>(flag, out);
  first_set<<<1, 1>>>(marks, out);
  store<<<1, 1>>>(flag, 1);
  store<<<1, 1>>>(marks + 5, 1);
}

static void set_beforehand(bool by_host) {
  int* flag = zeroed();
  const int one = 1;
  if (by_host) cudaMemcpy(flag, &one, sizeof one, cudaMemcpyHostToDevice);
  else store<<<1, 1>>>(flag, 1);
  wait_for<<<1, 1>>>(flag);
  store<<<1, 1>>>(flag, 2);
}

static void host_writes_in_time() {
  volatile int* flag = mapped();
  wait_for<<<1, 1>>>(flag);
  *flag = 1;
  cudaDeviceSynchronize();
  *flag = 2;

  cudaStream_t side;
  cudaStreamCreateWithFlags(&side, cudaStreamNonBlocking);
  int* other = zeroed();
  wait_for<<<1, 1, 0, side>>>(other);
  cudaMemcpy(other, const_cast<int*>(flag), sizeof(int), cudaMemcpyHostToDevice);
  cudaDeviceSynchronize();
}

static void another_thread_writes() {
  volatile int* flag = mapped();
  wait_for<<<1, 1>>>(flag);
  std::thread helper([flag] { *flag = 1; });
  cudaDeviceSynchronize();
  helper.join();
  *flag = 2;
}

int main(int argc, char**) {
  within_one_kernel();
  not_waiting();
  set_beforehand(argc > 1);
  host_writes_in_time();
  another_thread_writes();
  int timeouts = 1;
  cudaMemcpyFromSymbol(&timeouts, late, sizeof timeouts);
  std::puts(timeouts ? "FAIL" : "PASS");
  return timeouts;
}
