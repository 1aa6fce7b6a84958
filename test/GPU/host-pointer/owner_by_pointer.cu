// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// An algorithm copies the owner of the vector.
#include <cstdio>
#include <vector>
#include <algorithm>
__global__ void twice(float *p) { p[threadIdx.x] *= 2; }
struct Data { std::vector<float> xs; };
static int run() {
  Data d[2], saved[2];
  d[0].xs.assign(4, 1.f);
  Data *from = d, *to = saved;
  twice<<<1, 4>>>(from->xs.data());
  std::copy(from, from + 2, to);
  return saved[0].xs[0] != 2;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
