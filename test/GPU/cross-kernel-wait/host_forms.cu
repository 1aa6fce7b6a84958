// expect: fix cuda-cross-kernel-wait
// flags: -std=c++17
// Late writers in helpers, loops and other streams, and writes by the host after a blocking call.
#include <cstdio>
#include <cstdlib>

#define CHECK(call)                                         \
  do {                                                      \
    const cudaError_t status = (call);                      \
    if (status != cudaSuccess) {                            \
      std::printf("FAIL %s\n", cudaGetErrorString(status)); \
      std::exit(1);                                         \
    }                                                       \
  } while (0)

__device__ int total, late, gate;

__global__ void consume(const volatile int* flag, int epoch, const volatile int* data) {
  const long long start = clock64();
  while (*flag < epoch)
    if (clock64() - start > 1000000000LL) { atomicAdd(&late, 1); return; }
  __threadfence();
  atomicAdd(&total, *data);
}
__global__ void store(volatile int* where, int value) { *where = value; }

struct Pipe {
  int *flag, *data;
  Pipe() {
    for (int** p : {&flag, &data}) {
      CHECK(cudaMalloc(p, sizeof(int)));
      CHECK(cudaMemset(*p, 0, sizeof(int)));
    }
  }
  ~Pipe() { cudaFree(flag); cudaFree(data); }
  void read(int epoch) { consume<<<1, 1>>>(flag, epoch, data); }
  void write(int epoch, int value) {
    store<<<1, 1>>>(data, value);
    store<<<1, 1>>>(flag, epoch);
  }
};

static void helpers_in_a_loop() {
  Pipe pipe;
  for (int epoch = 1; epoch <= 20; ++epoch) {
    pipe.read(epoch);
    pipe.write(epoch, 1);
  }
}

static void stream_made_in_between() {
  Pipe pipe;
  CHECK(cudaDeviceSynchronize());
  pipe.read(1);
  CHECK(cudaGetLastError());
  cudaStream_t side;
  CHECK(cudaStreamCreate(&side));
  int value = 100;
  store<<<1, 1, 0, side>>>(pipe.data, value);
  int one = 1;
  void* args[] = {&pipe.flag, &one};
  CHECK(cudaLaunchKernel((void*)store, 1, 1, args, 0, side));
  CHECK(cudaGetLastError());
}

static void two_waiters() {
  Pipe pipe;
  pipe.read(1);
  pipe.read(1);
  pipe.write(1, 1000);
}

static void copied_to_symbol() {
  int* flag;
  CHECK(cudaGetSymbolAddress((void**)&flag, gate));
  consume<<<1, 1>>>(flag, 1, flag);
  const int open = 10000;
  CHECK(cudaMemcpyToSymbol(gate, &open, sizeof open));
}

static void mapped_after_sync() {
  int *host, *device;
  CHECK(cudaHostAlloc(&host, sizeof(int), cudaHostAllocMapped));
  CHECK(cudaHostGetDevicePointer(&device, host, 0));
  *host = 0;
  consume<<<1, 1>>>(device, 1, device);
  CHECK(cudaDeviceSynchronize());
  *host = 100000;
}

static void filled_in_the_same_stream() {
  Pipe pipe;
  pipe.read(1);
  CHECK(cudaMemsetAsync(pipe.flag, 1, sizeof(int)));
}

int main() {
  helpers_in_a_loop();
  stream_made_in_between();
  two_waiters();
  copied_to_symbol();
  mapped_after_sync();
  filled_in_the_same_stream();
  int sum = 0, timeouts = 1;
  CHECK(cudaMemcpyFromSymbol(&sum, total, sizeof sum));
  CHECK(cudaMemcpyFromSymbol(&timeouts, late, sizeof timeouts));
  const bool ok = sum == 112120 && !timeouts;
  std::puts(ok ? "PASS" : "FAIL");
  return !ok;
}
