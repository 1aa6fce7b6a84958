// expect: warn cuda-host-call
// flags: -std=c++17
// Two plain functions down, the chain calls rand.
#include <cstdio>
#include <cstdlib>

static int noise() { return rand() % 1; }
int jitter(int v) { return v + noise(); }
int sample(int v) { return 2 * jitter(v); }

__global__ void compute(double *out, int x) {
  *out++ = sample(x);
}

int main() {
  const double want[] = {6};
  double *got;
  if (cudaMallocManaged(&got, sizeof want) != cudaSuccess) return 1;
  for (size_t i = 0; i < sizeof want / sizeof *want; ++i) got[i] = -777;
  compute<<<1, 1>>>(got, 3);
  bool ok = cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess;
  for (size_t i = 0; i < sizeof want / sizeof *want; ++i) ok = ok && got[i] == want[i];
  puts(ok ? "PASS" : "FAIL");
  return ok ? 0 : 1;
}
