// expect: fix cuda-vectorized-copy
// flags: -std=c++20
// The std::ranges forms take whole ranges, member projections and structured bindings.
#include <algorithm>
#include <cstdio>
#include <ranges>
#include <span>

struct Particle {
  int id;
  float mass;
  __device__ int parity() const { return id % 2; }
};

__global__ void probe(long long *out, int n) {
  Particle ps[4] = {{3, 2.f}, {8, 5.f}, {5, 5.f}, {6, 1.f}};
  const Particle *links[2] = {ps + 1, ps + 3};
  int ids[4], copy[4] = {};
  std::ranges::transform(ps, ids, &Particle::id);
  auto heavy = std::ranges::max_element(ps, {}, &Particle::mass);
  *out++ = heavy->id;
  *out++ = std::ranges::count(ps, 1, &Particle::parity);
  *out++ = (*std::ranges::min_element(links, std::ranges::less{}, &Particle::id))->id;
  auto [in, end] = std::ranges::copy_if(ids, copy, [](int x) { return x > 4; });
  *out++ = (in - ids) * 10 + (end - copy);
  std::ranges::fill(std::span(copy, n - 2), 9);
  *out++ = copy[1] * 10 + copy[2];
  *out++ = std::ranges::count(std::ranges::subrange(ids + 1, ids + n), 5);
  namespace rg = std::ranges;
  rg::reverse(ids);
  *out++ = n > 0 && rg::equal(ids, ps, {}, {}, &Particle::id);
  if (auto it = rg::find(ids, 8); it != std::end(ids)) *out++ = it - ids;
}

int main() {
  const long long want[] = {8, 2, 6, 43, 96, 1, 0, 2};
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
