// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// A vote is in a function that a member initialiser calls.
#include <cstdio>
static __device__ int active() { return __popc(__ballot(1)); }
struct Group { int size = active(); };
static __global__ void k(int *o) { int s = 0; if (threadIdx.x < 8) { Group g; s = g.size; } __syncthreads(); o[threadIdx.x] = s; }
int main() {
  int *o; cudaMallocManaged(&o, 256 * sizeof *o); cudaMemset(o, 0, 256 * sizeof *o);
  k<<<1, 32>>>(o);
  bool pass = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess && (o[0] == 8 && o[31] == 0);
  puts(pass ? "PASS" : "FAIL"); return !pass;
}
