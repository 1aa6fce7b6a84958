// expect: fix cuda-vectorized-copy
// flags: -std=c++17
// cudaMemcpy and cudaMemset work on elements or on bytes, in functions that the host may share.
#include <cstdio>

#define CHECK(call) if ((call) != cudaSuccess) return
#define WIPE(x) cudaMemset(&(x), 0, sizeof(x))

struct Pair { int a, b; };

template <class T> __device__ cudaError_t clone(T *to, const T *from, int count) {
  return cudaMemcpy(to, from, count * sizeof(T), cudaMemcpyDeviceToDevice);
}

__host__ __device__ void clear(int *p, int count) { cudaMemset(p, 0, count * sizeof(int)); }

__global__ void probe(long long *out, int n) {
  int v[4] = {1, 2, 3, 4}, w[4];
  Pair p[2] = {{5, 6}, {7, 8}}, q[2];
  cudaMemset(w, 1, sizeof w);
  *out++ = w[3];
  if (n > 0) cudaMemcpy((void *)(w + 1), v, sizeof(int) * (n - 1), cudaMemcpyDefault);
  else cudaMemset(w, 0, n * sizeof(int));
  *out++ = w[3];
  CHECK(clone(q, p, 2));
  CHECK(clone(w, v, n));
  CHECK(cudaMemcpy(&w[0], &q[1], sizeof(Pair), cudaMemcpyDeviceToDevice));
  *out++ = w[1] * 10 + w[2];
  WIPE(q[0]);
  *out++ = q[0].b + q[1].a;
  clear(v, n - 1);
  *out++ = v[2] + v[3];
}

int main() {
  const long long want[] = {0x01010101, 3, 83, 7, 4};
  const int count = sizeof want / sizeof want[0];
  long long *got;
  if (cudaMallocManaged(&got, sizeof want) != cudaSuccess) return 1;
  for (int i = 0; i < count; ++i) got[i] = -77;
  probe<<<1, 1>>>(got, 4);
  bool ok = cudaDeviceSynchronize() == cudaSuccess;
  for (int i = 0; i < count; ++i)
    if (got[i] != want[i]) ok = false, std::printf("%d: %lld, not %lld\n", i, got[i], want[i]);
  std::puts(ok ? "PASS" : "FAIL");
  return !ok;
}
