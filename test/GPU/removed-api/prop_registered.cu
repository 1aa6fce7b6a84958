// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// The callee keeps a reference to the field.
#include <cstdio>
#include <vector>
struct Report { std::vector<const int *> rows; void add(const int &v) { rows.push_back(&v); } };
static int run() { cudaDeviceProp p = {}; Report r; r.add(p.major); r.add(p.clockRate); cudaGetDeviceProperties(&p, 0); return !(*r.rows[1] > 0); }

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
