// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A member of an aggregate keeps a temporary alive.
#include <cstdio>
#include <cstdlib>
#include <string>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

struct Job { const std::string &name; int result; };
int main() {
  Job job{std::string(40, 'x'), 0};
  set<<<1, 1>>>(&job.result, 7);
  const std::string other(40, 'y');
  const int status = !(job.result == 7 && job.name[0] == 'x');
  puts(status ? "FAIL" : "PASS");
  return status;
}
