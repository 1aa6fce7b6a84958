// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// emplace_back keeps a reference to a scalar.
#include <cstdio>
#include <cstdlib>
#include <vector>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

struct Column { const char *title; const int &value; Column(const char *t, const int &v) : title(t), value(v) {} };
int main() {
  int hits = 0;
  std::vector<Column> table;
  table.emplace_back("hits", hits);
  set<<<1, 1>>>(&hits, 7);
  const int seen = table[0].value;
  const int status = seen != 7;
  puts(status ? "FAIL" : "PASS");
  return status;
}
