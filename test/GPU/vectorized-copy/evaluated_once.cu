// expect: fix cuda-vectorized-copy
// flags: -std=c++17
// Arguments are read once, even where the loop overwrites them, and temporaries last for the whole call.
#include <algorithm>
#include <cstdio>
#include <numeric>

struct Buffer {
  int size, data[4];
  __device__ void wipe() { std::fill(&size, &size + size / 4, 0); }
};

struct Triple {
  int v[3];
  __device__ ~Triple() { v[0] = v[1] = v[2] = -1; }
};

__device__ Triple make(int x) { return {{x, x + 1, x + 2}}; }

__global__ void probe(long long *out, int n) {
  int v[4] = {3, 1, 4, 1}, *cursor = v;
  std::fill_n(v, v[0], v[0] - 2);
  *out++ = v[2];
  std::copy_n(make(n).v, 3, cursor++);
  *out++ = v[2] * 10 + (cursor - v);
  int count = n;
  std::generate(v, v + count, [&] { return count--; });
  *out++ = v[3] * 10 + count;
  Buffer buffer{4, {5, 6, 7, 8}};
  buffer.wipe();
  *out++ = buffer.size + buffer.data[0];
  const int offset = -1;
  const unsigned length = n - 2;
  std::copy(v, v + length, buffer.data + 2 + offset);
  *out++ = buffer.data[1] * 10 + buffer.data[2];
  *out++ = v[std::count(v, v + n, 3)] + (n < 0 ? 0 : v[std::count(v, v + n, 9)]);
  int rounds = 0;
  for (int *p = v; (p = std::find_if(p, v + n, [](int x) { return x % 2; })) != v + n; ++p) ++rounds;
  *out++ = rounds;
  *out++ = std::accumulate(v, v + n, 0) + std::accumulate(v, v + 2, 0) * std::count(v, v + n, 4);
}

int main() {
  const long long want[] = {1, 61, 10, 5, 43, 7, 2, 17};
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
