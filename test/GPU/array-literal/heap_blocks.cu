// expect: fix cuda-array-literal
// flags: -std=c++17
// Heap blocks that never leave their thread, with every way to test and release them.
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>

#define RELEASE(p) do { if (p) free(p); p = nullptr; } while (0)
constexpr int Slots = 10, kTaps = 3;
struct Point { int x, y; };

__device__ int sum(const int *p, int n) {
  int total = 0;
  while (n--) total += *p++;
  return total;
}

template <class T, int N> __device__ T ramp(T start) {
  T *steps = new T[N]();
  for (int i = 1; i < N; ++i) steps[i] = steps[i - 1] + start;
  const T last = steps[N - 1];
  delete[] steps;
  return last;
}

__device__ int guarded(int x) {
  int *a = (int *)malloc(kTaps * sizeof(int));
  int *b = static_cast<int *>(malloc(sizeof *b * 2));
  if (!a || b == NULL) {
    free(a);
    free(b);
    return -1;
  }
  memset(a, 0, kTaps * sizeof(int));
  *a = b[1] = x;
  const int total = sum(a, kTaps) + b[1];
  RELEASE(a);
  if (b != nullptr) free(b);
  return total;
}

__device__ void run(const int *in, int *out) {
  const int x = in[0];
  out[0] = guarded(x);
  out[1] = ramp<int, 3>(x) + ramp<float, 4>(2);
  int *nested = new (std::nothrow) int[2]{x};
  if (nested) {
    nested[1] += 2;
    out[2] = sum(nested, 2);
    delete[] nested;
  } else {
    out[2] = -1;
  }
  Point *points = new Point[2]{{1, 2}, {x, 4}};
  assert(points != nullptr);
  out[3] = points[1].x + points[0].y;
  delete[] points;
  points = nullptr;
  int *shared = new int[2];
  [=] { shared[1] = x; }();
  out[4] = shared[1];
  delete[] shared;
  int *left = new int[2], *right = new int[3];
  left[0] = right[2] = x;
  out[5] = left[0] + right[2];
  delete[] left;
  delete[] right;
  int *later;
  later = (int *)malloc(8);
  later[1] = 6;
  out[6] = later ? later[1] : -1;
  free(later);
  out[7] = 0;
  for (int pass = 0; pass < 2; ++pass) {
    auto bins = new int[kTaps]{};
    out[7] += ++bins[1];
    delete[] bins;
  }
  const int *weights = new int[]{4, 5, 6};
  out[8] = *(weights + 2);
  delete[] weights;
  int(*grid)[2] = new int[2][2]{{1, 2}, {3, x}};
  out[9] = grid[1][1];
  delete[] grid;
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
    const int want[Slots] = {2 * x, 2 * x + 6, x + 2, x + 2, x, 2 * x, 6, 2, 6, x};
    for (int s = 0; s < Slots; ++s)
      if (out[t * Slots + s] != want[s]) ok = false, printf("slot %d: %d, not %d\n", s, out[t * Slots + s], want[s]);
  }
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
