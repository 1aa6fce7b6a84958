// expect: warn cuda-vectorized-copy
// flags: -std=c++17
// A kernel cannot copy into host memory.
#include <cstdio>

__global__ void probe(long long *out, int n) {
  const long long result = n;
  cudaMemcpy(out, &result, sizeof result, cudaMemcpyDeviceToHost);
}

int main() {
  const long long want[] = {4};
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
