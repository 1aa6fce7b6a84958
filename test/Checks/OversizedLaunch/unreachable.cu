// Sizes that would be wrong, on paths that the program does not take.
//
// RUN: %cutidy --config={} %s -- -rdc=true | count 0

#include <cstdlib>

__global__ void halve(int n) {
  const unsigned lane = threadIdx.x;
  if (n == 2 && lane == 0)
    return;
  if (lane == 0)
    halve<<<1, n / 2>>>(n / 2);
}

__global__ void halveByBuiltin(int n) {
  if (n == 1 && threadIdx.x == 0)
    return;
  if (threadIdx.x == 0 && blockIdx.x == 0)
    halveByBuiltin<<<1, n / 2>>>(n / 2);
}

__global__ void work() {}

struct Tuning {
  int threads, items;
};

static Tuning tuningFor(int version) {
  if (version == 80)
    return Tuning{256, 4};
  if (version == 70)
    return Tuning{128, 4};
  return Tuning{-1, 0};
}

static void scanAll(size_t n);
static void scanLevel(size_t n) {
  const int blocks = (n + 255) / 256;
  if (blocks == 1)
    return;
  work<<<blocks, 256>>>();
  scanAll(blocks);
}
static void scanAll(size_t n) { scanLevel(n); }

int main(int argc, char **argv) {
  halve<<<1, 64>>>(argc > 1 ? atoi(argv[1]) : 64);
  scanAll(atoi(argv[3]));
  halveByBuiltin<<<1, 64>>>(64);
  work<<<1, tuningFor(atoi(argv[2])).threads>>>();
}
