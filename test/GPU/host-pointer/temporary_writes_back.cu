// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A temporary reads the result before the statement ends.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <type_traits>
#include <vector>
__global__ void inc(float *p) { p[threadIdx.x] += 1; }
struct InOut { std::vector<float> &dst; float *buf;
InOut(std::vector<float> &v) : dst(v), buf(new float[v.size()]) { std::copy(v.begin(), v.end(), buf); }
~InOut() { std::copy(buf, buf + dst.size(), dst.begin()); delete[] buf; }
float *get() const { return buf; } };
static int run() { std::vector<float> v(4);
  inc<<<1,4>>>(InOut(v).get());
  return v[0] != 1;
  }

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
