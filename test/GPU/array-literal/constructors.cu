// expect: fix cuda-array-literal
// flags: -std=c++17
// Every constructor of std::vector, as a local, a temporary, a table and behind aliases.
#include <cstdio>
#include <utility>
#include <vector>

#define WIDTH 3
constexpr int Slots = 20, kTaps = 4, kBias = 7;
using Row = std::vector<int>;
template <class T> using Seq = std::vector<T>;
struct Point { int x, y; };

template <class T, int N> __device__ T ramp(T start) {
  std::vector<T> v(N, start);
  Seq<T> twice(2 * N);
  for (int i = 0; i < N; ++i) twice[2 * i] = v[i] + i;
  return twice[2 * N - 2] + twice.back();
}

__device__ void run(const int *in, int *out) {
  const int x = in[0];
  auto a = std::vector<int>{x, 2};
  out[0] = a[0] * a[1];
  std::vector deduced{x, 5, 6};
  out[1] = deduced.front() + deduced.back();
  out[2] = std::vector<int>{10, 20, 30}[x % 3];
  std::vector<float> filled(kTaps, x);
  out[3] = filled[3] / 2 * 4;
  const std::vector<int> biased(kTaps, kBias), pair(2, x);
  out[4] = biased[3] + pair[1] + pair.size();
  std::vector<int> window(in + 1, in + 4);
  out[5] = window[0] + window[2];
  std::vector<double> wide(in + x * WIDTH, in + (x + 1) * WIDTH);
  out[6] = wide[2] / 2 * 2;
  std::vector<int> copy(window.begin(), window.end()), like(window.size());
  like[1] = copy[1];
  out[7] = like[0] + like[1];
  std::vector<std::vector<int>> zeros(2, std::vector<int>(WIDTH, 0));
  std::vector<std::vector<int>> ones(2, std::vector<int>(WIDTH, x));
  ones[0][1] += 1;
  out[8] = zeros[1][2] + ones[0][1] + ones[1][1];
  std::vector<Point> points = {{1, 2}, {x, 4}};
  out[9] = points[1].x + points[0].y;
  out[10] = 0;
  for (auto [dx, dy] : std::vector<std::pair<int, int>>{{0, 1}, {x, 2}}) out[10] += dx * dy;
  std::vector<bool> seen(8, false);
  seen[x] = true;
  out[11] = seen[x] + seen[0];
  Row row({x, 1});
  out[12] = row[0] - row[1];
  out[13] = ramp<int, 3>(x) + ramp<float, 5>(1.0f);
  static const std::vector<int> table{3, 1, 4, 1, 5};
  out[14] = table[x % 5];
  const std::vector<int> chosen = x % 2 ? std::vector<int>{1, 2} : std::vector<int>{3, 4};
  out[15] = chosen[1];
  std::vector<std::vector<int>> ragged = {{1}, {2, x, 4}, {}};
  out[16] = ragged[0].size() + ragged[1][1] + ragged[2].size();
  int next = x;
  out[17] = 0;
  for (int v : std::vector<int>(kTaps, next++)) out[17] += v;
  out[18] = next;
  using Local = std::vector<long>;
  Local first{1, 2}, second = first;
  out[19] = second[1];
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
    const int want[Slots] = {2 * x, x + 6, 10 + x % 3 * 10, 2 * x, x + 9, 2 * x + 4, 4 * x + 2, x + 2, 2 * x + 1, x + 2,
                             2 * x, 1, x - 1, x + 7, "\3\1\4\1\5"[x], x % 2 ? 2 : 4, x + 1, 4 * x, x + 1, 2};
    for (int s = 0; s < Slots; ++s)
      if (out[t * Slots + s] != want[s]) ok = false, printf("slot %d: %d, not %d\n", s, out[t * Slots + s], want[s]);
  }
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
