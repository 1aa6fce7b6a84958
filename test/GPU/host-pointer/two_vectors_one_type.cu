// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// Two vectors have to keep one type.
#include <cstdio>
#include <vector>
__global__ void twice(float *p) { p[threadIdx.x] *= 2; }
template <class C> bool same(const C &a, const C &b) {
  for (size_t i = 0; i < a.size(); ++i)
    if (a[i] != b[i]) return false;
  return true;
}
static int run() {
  std::vector<float> v(4, 1.f);
  std::vector<float> want(4, 2.f);
  twice<<<1, 4>>>(v.data());
  return !same(v, want);
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
