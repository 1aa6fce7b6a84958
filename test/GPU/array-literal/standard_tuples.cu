// expect: fix cuda-array-literal
// flags: -std=c++17
// std::array, pair and tuple change wherever their values go, and nowhere else.
#include <algorithm>
#include <array>
#include <cstdio>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

using namespace std;

#define SPLIT(v) std::make_pair((v) / 2, (v) % 2)
constexpr int Slots = 9;
template <class T> using Vec3 = std::array<T, 3>;
typedef pair<int, float> Scored;

struct Best {
  Scored entry;
  __device__ Best(int id) : entry(id, 0.5f) {}
};
struct Colour : std::array<int, 3> {};
template <class T, size_t N> struct Ring {
  std::array<T, N> slots{};
  __host__ __device__ T &operator[](int i) { return slots[i % N]; }
};

template <class T> __device__ T total(const Vec3<T> &v) { return v[0] + get<1>(v) + v.back(); }
template <class Tuple> __device__ int head(const Tuple &t) { return std::get<0>(t); }
__host__ __device__ tuple<int, int> divide(int a, int b) { return {a / b, a % b}; }

__device__ void run(const int *in, int *out) {
  const int x = in[0];
  Vec3<int> v{x, 2, 3};
  out[0] = total(v);
  Best a(x), b(0);
  b = a;
  out[1] = b.entry.first;
  int q, r;
  tie(q, r) = divide(x + 10, 4);
  out[2] = q * 4 + r;
  auto [half, odd] = SPLIT(x);
  out[3] = half * 2 + odd;
  Colour c{{1, 2, x}};
  out[4] = c[2];
  Ring<int, 2> ring;
  ring[3] = x;
  out[5] = ring[0] + ring[1];
  std::array<std::pair<int, int>, 2> steps{{{0, 1}, {x, 2}}};
  std::swap(steps[0], steps[1]);
  out[6] = steps[0].first + (steps[1] < steps[0]);
  out[7] = head(std::tuple_cat(std::make_tuple(x, 1.0), std::make_tuple('c')));
  std::array other{1, 2, 3};
  other.fill(x);
  out[8] = std::apply([](int i, int j) { return i + j; }, divide(7, 2)) + std::size(other) + *std::begin(other);
}

int onHost() {
  std::map<int, int> counts;
  counts.insert(std::make_pair(1, 2));
  std::vector<std::tuple<int, int>> all = {divide(9, 2), divide(1, 2)};
  std::sort(all.begin(), all.end(), [](const auto &a, const auto &b) { return std::get<0>(a) < std::get<0>(b); });
  const std::pair<const int, int> &entry = *counts.begin();
  return entry.second + std::get<1>(all[0]);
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
    const int want[Slots] = {x + 5, x, x + 10, x, x, x, x + 1, x, x + 4 + onHost()};
    for (int s = 0; s < Slots; ++s)
      if (out[t * Slots + s] != want[s]) ok = false, printf("slot %d: %d, not %d\n", s, out[t * Slots + s], want[s]);
  }
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
