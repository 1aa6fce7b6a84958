// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A loop names each row with a pointer.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

__global__ void clear(int *p) { for (int i = 0; i < 4; ++i) p[i] = 0; }
int main() {
  int table[2][4];
  clear<<<1, 1>>>(table[0]);
  clear<<<1, 1>>>(table[1]);
  cudaDeviceSynchronize();
  for (int *row : table)
    set<<<1, 1>>>(row, 7);
  const int status = !(table[0][0] == 7 && table[1][0] == 7);
  puts(status ? "FAIL" : "PASS");
  return status;
}
