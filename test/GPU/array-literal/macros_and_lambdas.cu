// expect: fix cuda-array-literal
// flags: -std=c++20 --extended-lambda
// Vectors come from macros, live in lambdas and methods, and lend their elements through helpers.
#include <algorithm>
#include <cstdio>
#include <ranges>
#include <vector>

#define OFFSETS std::vector<int>{-1, 0, 1}
#define EACH_SIDE(name) for (int name : std::vector<int>{0, 1})
#define SCRATCH(T, name) std::vector<T> name(4)
#define TWICE(e) ((e) + (e))

namespace app {
namespace cuda {
enum { Corners = 4 };
}
struct View {
  const int *first;
  int count;
  __host__ __device__ int back() const { return first[count - 1]; }
};

__host__ __device__ int &pick(std::vector<int> &v, int i) { return v[i % v.size()]; }

struct Stencil {
  static constexpr int Taps = 3;
  __host__ __device__ int operator()(int x) const {
    std::vector<int> w(Taps, x);
    std::vector<int> corners(cuda::Corners);
    pick(w, 4) += 1;
    View view{w.data(), 2};
    return view.back() + corners.back();
  }
};
} // namespace app

int plain(int x) {
  std::vector<float> halves = {0.5f, 1.5f};
  return x * (halves[0] + halves[1]);
}

__host__ __device__ int compute(int x) {
  int total = 0;
  for (int d : OFFSETS) total += d * d * x;
  EACH_SIDE(side) total += side;
  SCRATCH(float, f);
  SCRATCH(int, n);
  std::vector<int> v{3, x, 1};
  total += TWICE(v[1]) + f[3] + n[0] + std::ranges::count(v, 1);
  auto scaled = [w = std::vector<int>{2, 3}](int i) { return w[i]; };
  return total + scaled(1) + app::Stencil{}(x) + plain(x);
}

template <class Body> __global__ void each(Body body) { body(threadIdx.x); }

int main() {
  int *out;
  if (cudaMallocManaged(&out, 4 * sizeof(int))) return 1;
  each<<<1, 4>>>([=] __device__(int t) {
    const std::vector<int> base(6, t + 2);
    out[t] = compute(base[5]);
  });
  bool ok = cudaDeviceSynchronize() == cudaSuccess && OFFSETS.size() == 3;
  for (int t = 0; t < 4; ++t) ok = ok && out[t] == 7 * (t + 2) + 6 && out[t] == compute(t + 2);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
