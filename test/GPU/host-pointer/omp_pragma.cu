// expect: fix cuda-host-pointer
// flags: -std=c++17 -Xcompiler -fopenmp
// The first use is an OpenMP loop. Build with -Xcompiler -fopenmp.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

int main() {
  int *p = (int *)calloc(4, sizeof(int));
  int sum = 0;
  set<<<1, 1>>>(p, 7);
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < 4; ++i)
    sum += p[i];
  free(p);
  const int status = sum != 7;
  puts(status ? "FAIL" : "PASS");
  return status;
}
