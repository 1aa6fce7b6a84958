// expect: warn cuda-array-literal
// flags: -std=c++17
// An element of a vector is inserted into it.
#include <cstdio>
#include <cstring>
#include <vector>

__device__ void run(int *out, int n) {
  std::vector<int> v{1, 2, n};
  v.insert(v.begin(), 2, v[2]);
  for (unsigned i = 0; i < v.size(); ++i) out[i] = v[i];
}

__global__ void kernel(int *out, int n) { run(out, n); }

int main() {
  const int want[16] = {
      4, 4, 1, 2, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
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
