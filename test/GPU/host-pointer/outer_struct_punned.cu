// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The kernel reads a struct as its first pointer.
#include <cstdio>
#include <cstdlib>
#include <cstring>
__global__ void set(int *p) { p[threadIdx.x] = 7; }
struct Arg { int *p; };
__global__ void inc(const void *a) { ++(*(int *const *)a)[threadIdx.x]; }
static int run() {
  int *p = (int *)calloc(4, 4);
  Arg *a;
  cudaMallocManaged(&a, sizeof *a);
  a->p = p;
  set<<<1, 4>>>(p);
  cudaDeviceSynchronize();
  inc<<<1, 4>>>(a);
  int got = p[0];
  free(p);
  return got != 8;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
