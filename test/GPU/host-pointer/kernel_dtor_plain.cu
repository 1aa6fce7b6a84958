// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The kernel uses the memory only in a destructor.
#include <cstdio>
#include <cstdlib>
struct Tally { int *total; int n; __device__ Tally(int *t) : total(t), n(0) {} __device__ ~Tally() { atomicAdd(total, n); } };
__global__ void count(int *total) { Tally t(total); t.n++; }
static int run() {
  int total = 0;
  count<<<1,4>>>(&total);
  return total != 4; }

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
