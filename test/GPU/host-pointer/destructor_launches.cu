// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A local's destructor runs a last kernel on its members and reads them.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

int total;
struct Tally {
  int bins[4] = {};
  ~Tally() {
    set<<<1, 1>>>(bins + 1, 5);
    total = bins[0] + bins[1];
  }
};
int main() {
  {
    Tally tally;
    set<<<1, 1>>>(tally.bins, 7);
  }
  const int status = total != 12;
  puts(status ? "FAIL" : "PASS");
  return status;
}
