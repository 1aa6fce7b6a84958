// expect: fix cuda-cross-kernel-wait
// flags: -std=c++17
// Each way of polling a flag, with the writer launched after the waiter.
#include <cstdio>
#include <cuda/atomic>
#include <vector>

constexpr long long kPatience = 1000000000LL;
__managed__ int late;

template <typename Ready> __device__ void spin_until(Ready ready) {
  const long long start = clock64();
  while (!ready())
    if (clock64() - start > kPatience) { ++late; return; }
}

__global__ void set(int* flag, int value) { atomicExch(flag, value); }
__global__ void by_add(int* flag) { spin_until([=] { return atomicAdd(flag, 0) != 0; }); }
__global__ void by_cas(int* flag) { spin_until([&] { return atomicCAS(flag, 1, 0) == 1; }); }

__global__ void by_ref(int* flag) {
  cuda::atomic_ref<int, cuda::thread_scope_device> ref(*flag);
  spin_until([&] { return ref.load(cuda::memory_order_acquire) == 7; });
}

using Flag = cuda::atomic<unsigned, cuda::thread_scope_device>;
__global__ void by_atomic(Flag* flag) { spin_until([=] { return *flag >= 2; }); }
__global__ void arrive(Flag* flag) { flag->fetch_add(1); }

__device__ int load_acquire(const int* p) {
  int v;
  asm volatile("ld.acquire.gpu.b32 %0, [%1];" : "=r"(v) : "l"(p) : "memory");
  return v;
}
__global__ void by_ptx(const int* flag) {
  int seen = load_acquire(flag);
  for (int spins = 0; !seen && spins < 2000000; ++spins) seen = load_acquire(flag);
  if (!seen) ++late;
}

struct Slot { int payload, ready; };
struct Mailbox {
  volatile Slot* slots;
  __device__ int take(int i) const {
    spin_until([&] { return slots[i].ready; });
    return slots[i].payload;
  }
};
__global__ void take_all(Mailbox box, int* out) { out[threadIdx.x] = box.take(threadIdx.x); }
__global__ void post_all(Mailbox box) {
  box.slots[threadIdx.x].payload = 3 * threadIdx.x;
  __threadfence();
  box.slots[threadIdx.x].ready = 1;
}

__managed__ int busy = 1;
__global__ void until_idle() {
  __shared__ int go;
  const long long start = clock64();
  do {
    __syncthreads();
    if (threadIdx.x == 0) go = !*(volatile int*)&busy || clock64() - start > kPatience;
    __syncthreads();
  } while (!go);
  if (threadIdx.x == 0) late += busy;
}
__global__ void go_idle() { busy = 0; }

int main() {
  int *flags, *out;
  Flag* counter;
  Slot* slots;
  cudaMalloc(&flags, 4 * sizeof(int));
  cudaMalloc(&out, 8 * sizeof(int));
  cudaMalloc(&counter, sizeof(Flag));
  cudaMalloc(&slots, 8 * sizeof(Slot));
  std::vector<int> host(8, 0);
  cudaMemcpy(flags, host.data(), 4 * sizeof(int), cudaMemcpyHostToDevice);
  cudaMemset(counter, 0, sizeof(Flag));
  cudaMemset(slots, 0, 8 * sizeof(Slot));

  by_add<<<1, 1>>>(flags);
  set<<<1, 1>>>(flags, 1);

  by_cas<<<1, 1>>>(flags + 1);
  set<<<1, 1>>>(flags + 1, 1);

  by_ref<<<1, 1>>>(&flags[2]);
  set<<<1, 1>>>(&flags[2], 7);

  by_ptx<<<1, 1>>>(flags + 3);
  set<<<1, 1>>>(flags + 3, 1);

  by_atomic<<<1, 1>>>(counter);
  arrive<<<1, 1>>>(counter);
  arrive<<<1, 1>>>(counter);

  const Mailbox box{slots};
  take_all<<<1, 8>>>(box, out);
  post_all<<<1, 8>>>(box);

  until_idle<<<1, 64>>>();
  go_idle<<<1, 1>>>();

  bool ok = cudaMemcpy(host.data(), out, 8 * sizeof(int), cudaMemcpyDeviceToHost) == cudaSuccess;
  for (int i = 0; i < 8; ++i) ok = ok && host[i] == 3 * i;
  ok = ok && !late;
  std::puts(ok ? "PASS" : "FAIL");
  return !ok;
}
