// expect: fix cuda-host-call
// flags: -std=c++17
// The functions have linkage specifications, macros, attributes and trailing types, and are reached implicitly or through pointers.
#include <cstdio>
#include <utility>

#define FORCE_INLINE inline __attribute__((always_inline))

extern "C" int plain(int v);
extern "C" int plain(int v) { return v + 1; }
FORCE_INLINE auto trailing(int v) -> long { return v + 2; }
namespace { __attribute__((const)) static int hidden(int v) { return v + 3; } }
constexpr int operator""_k(unsigned long long v) { return int(v) * 1000; }
int first_id() { return 7; }
int negated(int v) { return -v; }
int squared(int v) { return v * v; }
template <int (*F)(int)> __device__ int through(int v) { return F(v); }

template <class T> struct Handle;
template <class T> T peek(const Handle<T> &h);
template <class T> struct Handle {
  Handle() = default;
  Handle(Handle &&other) noexcept : value(other.value) { other.value = 0; }
  Handle &operator=(const Handle &other) { value = other.value + 1; return *this; }
  friend T peek<T>(const Handle &h);
  friend bool operator==(const Handle &a, const Handle &b) { return a.value == b.value; }
  T value = first_id();
};
template <class T> T peek(const Handle<T> &h) { return h.value; }
struct Owner { Handle<int> handle; };

int lane_sum(int v) {
  __shared__ int total;
  total = 0;
  __syncthreads();
  atomicAdd(&total, v + threadIdx.x);
  return total;
}

__global__ void compute(double *out, int x) {
  *out++ = plain(x) + trailing(x) + hidden(x) + 2_k;
  int (*pick)(int) = x > 2 ? negated : plain;
  *out++ = pick(x) + through<squared>(x);
  Handle<int> a, b(std::move(a));
  *out++ = peek(b) + (a == b);
  Owner first, second;
  second = first;
  *out++ = second.handle.value;
  *out++ = lane_sum(x);
}

int main() {
  const double want[] = {2015, 6, 7, 8, 3};
  double *got;
  if (cudaMallocManaged(&got, sizeof want) != cudaSuccess) return 1;
  for (size_t i = 0; i < sizeof want / sizeof *want; ++i) got[i] = -777;
  compute<<<1, 1>>>(got, 3);
  bool ok = cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess;
  for (size_t i = 0; i < sizeof want / sizeof *want; ++i) ok = ok && got[i] == want[i];
  puts(ok ? "PASS" : "FAIL");
  return ok ? 0 : 1;
}
