// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The kernel uses the memory only in what Thrust calls.
#include <cstdio>
#include <cstdlib>
#include <thrust/for_each.h>
#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
__global__ void inc(int *p) { p[threadIdx.x] += 1; }
struct Add { int *p; __device__ void operator()(int i) const { p[i] += 1; } };
__global__ void k(Add a) { thrust::for_each(thrust::seq, thrust::counting_iterator<int>(0), thrust::counting_iterator<int>(4), a); }
static int run() {
  int *p = (int *)calloc(4, 4);
  inc<<<1,4>>>(p);
  int a = p[0];
  k<<<1,1>>>(Add{p});
  int b = p[0];
  free(p);
  return a + b != 3; }

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
