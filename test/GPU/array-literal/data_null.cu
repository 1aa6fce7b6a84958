// expect: warn cuda-array-literal
// flags: -std=c++17
// An empty vector has no data.
#include <cstdio>
#include <cstring>
#include <vector>

__device__ void run(int *out, int n) {
  std::vector<int> v;
  if (n > 9) v.push_back(1);
  out[0] = v.data() == nullptr;
}

__global__ void kernel(int *out, int n) { run(out, n); }

int main() {
  const int want[16] = {
      1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
  };
  int *o;
  cudaMallocManaged(&o, 64);
  memset(o, 0, 64);
  kernel<<<1, 1>>>(o, 4);
  bool ok = cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess &&
            !memcmp(o, want, 64);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
