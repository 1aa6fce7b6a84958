// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// An array of pointers to const.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

__global__ void pick(const int **rows, const int *row) { slow(); rows[0] = row; }
int main() {
  int *data;
  cudaMallocManaged(&data, 8);
  const int **rows = new const int *[2];
  pick<<<1, 1>>>(rows, data);
  const bool ok = rows[0] == data;
  delete[] rows;
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
