// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// An explicit instantiation spells the vector's type.
#include <cstdio>
#include <cstdlib>
#include <vector>
__global__ void inc(float *p) { p[threadIdx.x] += 1; }
template <class T> T total(const std::vector<T> &w) {
  T s = 0;
  for (T x : w) s += x;
  return s;
}
template double total<double>(const std::vector<double> &);
static int run() {
  std::vector<float> v(4, 0.f);
  inc<<<1, 4>>>(v.data());
  cudaDeviceSynchronize();
  return total(v) != 4;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
