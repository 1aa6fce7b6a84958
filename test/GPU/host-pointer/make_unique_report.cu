// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// make_unique runs a constructor that reads the result.
#include <cstdio>
#include <cstdlib>
#include <memory>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

struct State { int *p; };
struct Report { int v; explicit Report(const State &s) : v(s.p[0]) {} };
int main() {
  State s;
  s.p = new int[4]();
  set<<<1, 1>>>(s.p, 7);
  auto report = std::make_unique<Report>(s);
  delete[] s.p;
  const int status = report->v != 7;
  puts(status ? "FAIL" : "PASS");
  return status;
}
