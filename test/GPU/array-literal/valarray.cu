// expect: fix cuda-array-literal
// flags: -std=c++17
// A valarray takes its value before its count, and its arithmetic becomes loops.
#include <cstdio>
#include <valarray>

constexpr int Slots = 7;

__device__ void run(const int *in, int *out) {
  const int x = in[0];
  std::valarray<int> twos(2, 3);
  std::valarray<int> read(in, 3);
  std::valarray<float> zeros(4);
  out[0] = twos.size() * 10 + twos[2] + zeros[3];
  out[1] = read.sum();
  out[2] = (read * twos).sum() + read.max() - read.min();
  std::valarray<int> mixed = (read + twos) * 3 - 1;
  out[3] = mixed[1];
  mixed += read;
  if (x > 2) mixed *= 2;
  out[4] = mixed[0];
  std::valarray<float> share = {1, 1, 2};
  share /= share.sum();
  out[5] = share[2] * 100;
  share = 9;
  const std::valarray<float> roots = std::sqrt(share);
  out[6] = roots[1];
}

__global__ void kernel(const int *in, int *out) { run(in + threadIdx.x, out + threadIdx.x * Slots); }

int main() {
  constexpr int Threads = 4;
  int *in, *out;
  if (cudaMallocManaged(&in, 64 * sizeof(int)) || cudaMallocManaged(&out, Threads * Slots * sizeof(int))) return 1;
  for (int i = 0; i < 64; ++i) in[i] = i + 1;
  kernel<<<1, Threads>>>(in, out);
  bool ok = cudaDeviceSynchronize() == cudaSuccess;
  for (int t = 0; t < Threads; ++t) {
    const int x = t + 1;
    const int want[Slots] = {32, 3 * x + 3, 6 * x + 8, 3 * x + 8, (4 * x + 5) * (x > 2 ? 2 : 1), 50, 3};
    for (int s = 0; s < Slots; ++s)
      if (out[t * Slots + s] != want[s]) ok = false, printf("slot %d: %d, not %d\n", s, out[t * Slots + s], want[s]);
  }
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
