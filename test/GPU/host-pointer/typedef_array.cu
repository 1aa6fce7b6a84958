// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The bounds of the array are in a typedef.
#include <cstdio>

typedef float Vec4[4];
__global__ void twice(float *p) { p[threadIdx.x] *= 2; }
static int run() {
  Vec4 a = {1, 2, 3, 4};
  twice<<<1, 4>>>(a);
  return a[3] != 8;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
