// RUN: %check_cutidy %s %t --unfixed -- -std=c++17 -gencode=arch=compute_80,code=sm_80
// Where sizes come from. The kernel has a barrier, so nothing is rewritten.
#include <algorithm>
#include <array>
#include <cassert>
#include <cstdlib>
#include <stdexcept>
#include <vector>

__global__ void k() { __syncthreads(); }
int unknown();
void setUp(int &threads);
void parse(int *threads);

#define WIDE 2048
void macro() {
  k<<<1, WIDE>>>();
  // CHECK: :[[@LINE-1]]:10: warning: launch fails: block of 2048 threads is over the limit of 1024 [cuda-oversized-launch]
  // CHECK: note: 2048 comes from macro 'WIDE'
  // CHECK: note: no fix: the kernel waits at a barrier
}

static void helper(int rows, int columns) {
  k<<<1, dim3(rows, columns)>>>();
  // CHECK: :[[@LINE-1]]:10: warning: launch fails: block of 40 x 30 = 1200 threads
  // CHECK: :[[@LINE+5]]:10: note: 'rows' is 40 in this call
}
static void between(int side) { helper(side, 4); }
void callers() {
  between(8);
  helper(40, 30);
}

void branches(int mode) {
  int threads = 256;
  if (mode == 2)
    threads *= 8;
  k<<<1, threads>>>();
  // CHECK: :[[@LINE-1]]:10: warning: launch fails: block of 2048 threads
  if (mode != 2)
    k<<<1, threads>>>();

  switch (mode) {
  case 0:
    threads = 64;
    break;
  case 1:
    threads = 4096;
    break;
  default:
    return;
  }
  k<<<1, threads>>>();
  // CHECK: :[[@LINE-1]]:10: warning: launch fails: block of 4096 threads
}

void lowerBound(int n) {
  k<<<1, std::max(n, 1500)>>>();
  // CHECK: :[[@LINE-1]]:10: warning: launch fails: block of at least 1500 threads
  k<<<1, std::min(n, 1500)>>>();
  if (n <= 1024)
    return;
  k<<<1, n>>>();
  // CHECK: :[[@LINE-1]]:10: warning: launch fails: block of at least 1025 threads
}

static int nextPowerOfTwo(int n) {
  int power = 1;
  while (power < n)
    power <<= 1;
  return power;
}
void loops() {
  k<<<1, nextPowerOfTwo(1025)>>>();
  // CHECK: :[[@LINE-1]]:10: warning: launch fails: block of 2048 threads
  k<<<1, nextPowerOfTwo(1024)>>>();
  for (int threads = 32; threads <= 1056; threads += 32)
    k<<<1, threads>>>();
  // CHECK: :[[@LINE-1]]:12: warning: launch fails: block of 1056 threads
  for (int threads = 32; threads <= 1024; threads *= 2)
    k<<<1, threads>>>();
  const int sizes[] = {128, 512, 1280};
  for (int i = 0; i < 3; ++i)
    k<<<1, sizes[i]>>>();
  // CHECK: :[[@LINE-1]]:12: warning: launch fails: block of 1280 threads
  for (int threads : sizes) {
    if (threads > 1024)
      continue;
    k<<<1, threads>>>();
  }
}

struct Shape {
  dim3 grid, block;
  int extra = 65;
};
static Shape shapeFor(int n) {
  Shape s;
  s.block.z = s.extra;
  s.grid = dim3(1, n);
  return s;
}
dim3 globalBlock(33, 32);
void objects() {
  const Shape s = shapeFor(10);
  k<<<s.grid, s.block>>>();
  // CHECK: :[[@LINE-1]]:15: warning: launch fails: block.z of 65 is over the limit of 64
  auto [grid, block, extra] = shapeFor(7);
  k<<<grid, extra * 16>>>();
  // CHECK: :[[@LINE-1]]:13: warning: launch fails: block of 1040 threads
  std::vector<float> data(3000);
  for (size_t i = 0; i < data.size(); ++i)
    data[i] = 1;
  k<<<1, data.size()>>>();
  // CHECK: :[[@LINE-1]]:10: warning: launch fails: block of 3000 threads
  k<<<1, make_uint3(2, 32, 32)>>>();
  // CHECK: :[[@LINE-1]]:10: warning: launch fails: block of 2 x 32 x 32 = 2048 threads
  k<<<3000000000u, 1>>>();
  // CHECK: :[[@LINE-1]]:7: warning: launch fails: grid.x of 3000000000 is over the limit of 2147483647
  k<<<0, 32>>>();
  // CHECK: :[[@LINE-1]]:7: warning: launch fails: grid.x is zero
  // CHECK: note: no fix: the size that was meant is not known
  k<<<1, 32, 200 * 1024>>>();
  // CHECK: :[[@LINE-1]]:14: warning: launch fails: 204800 bytes of dynamic shared memory are more than the 163 KiB that a block can have on sm_80
}

// None of the rest can be shown to fail.

static void require(bool holds) {
  if (!holds)
    throw std::runtime_error("too large");
}
static void checked(int n, int how) {
  if (how == 0)
    assert(n <= 1024);
  else if (how == 1)
    require(n <= 1024);
  else if (n > 1024)
    exit(1);
  k<<<1, n>>>();
}
void checks() { checked(5000, unknown()); }

void deviceLimits() {
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, 0);
  int threads = 2048;
  if (threads > properties.maxThreadsPerBlock)
    threads = properties.maxThreadsPerBlock;
  k<<<1, threads>>>();

  int most;
  cudaDeviceGetAttribute(&most, cudaDevAttrMaxThreadsPerBlock, 0);
  for (int side = 8; side <= 64; side *= 2) {
    if (side * side > most)
      break;
    k<<<1, dim3(side, side)>>>();
  }
}

void overwritten() {
  int a = 2048, b = 2048, c = 2048, d = 2048, e = 0;
  setUp(a);
  parse(&b);
  int &alias = c;
  alias = 32;
  const std::array<int, 2> choices = {64, 128};
  std::for_each(choices.begin(), choices.end(), [&](int choice) { d = choice; });
  if (unknown())
    e = 4;
  k<<<1, a>>>();
  k<<<1, b>>>();
  k<<<1, c>>>();
  k<<<1, d>>>();
  k<<<e, 32>>>();
}

template <int Threads> void dispatch() {
  if (Threads <= 1024)
    k<<<1, Threads>>>();
}
template void dispatch<4096>();

void lengthOfArray() {
  std::array<int, 4> zeros{};
  k<<<1, zeros.size()>>>();
}
