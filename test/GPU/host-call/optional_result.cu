// expect: fix cuda-host-call
// flags: -std=c++17
// A plain function returns std::optional to a kernel and to the host.
#include <cstdio>
#include <optional>

std::optional<int> half_of(int v) {
  if (v % 2) return std::nullopt;
  return v / 2;
}

__global__ void compute(double *out, int x) {
  *out++ = half_of(x).value_or(-1);
  if (const auto half = half_of(x + 5)) x = *half;
  *out++ = x;
}

int main() {
  const double want[] = {-1, 4};
  double *got;
  if (cudaMallocManaged(&got, sizeof want) != cudaSuccess) return 1;
  for (size_t i = 0; i < sizeof want / sizeof *want; ++i) got[i] = -777;
  compute<<<1, 1>>>(got, 3);
  bool ok = cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess;
  for (size_t i = 0; i < sizeof want / sizeof *want; ++i) ok = ok && got[i] == want[i];
  ok = ok && !half_of(1).has_value();
  puts(ok ? "PASS" : "FAIL");
  return ok ? 0 : 1;
}
