// expect: clean cuda-vectorized-copy
// flags: -std=c++17
// Device memcpy, a cast with std::move and functions of the same names are no algorithms.
#include <algorithm>
#include <cstdio>
#include <cstring>

namespace mine {
struct Lane { int v; };
__device__ void fill(Lane *first, Lane *last, int v) {
  for (; first != last; ++first) first->v = v++;
}
}  // namespace mine

using namespace std;

__global__ void probe(long long *out, int n) {
  mine::Lane lanes[4], more[4];
  fill(lanes, lanes + n, 5);
  memcpy(more, lanes, sizeof more);
  memset(lanes, 0, sizeof lanes);
  *out++ = std::move(more[3]).v + lanes[0].v;
}

int main() {
  const long long want[] = {8};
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
