// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// The old operator gave the type of its operands.
#include <cstdio>
#include <cub/thread/thread_operators.cuh>
// CUDA 11: cub::Sum returns T.
template <class Op> __global__ void k(const unsigned char *v, int *o, Op op) { *o = op(v[0], v[1]); }
static int run() {
  unsigned char *v; int *o; cudaMallocManaged(&v, 2); cudaMallocManaged(&o, 4);
  v[0] = 200; v[1] = 100;
  k<<<1, 1>>>(v, o, cub::Sum()); cudaDeviceSynchronize();
  return *o != 44;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
