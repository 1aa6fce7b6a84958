// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// Arithmetic on `thrust::complex` needs no wait.
#include <cstdio>
#include <cstdlib>
#include <thrust/complex.h>
using C = thrust::complex<float>;
__host__ __device__ void square(C *z, int i) {
  z[i] = z[i] * z[i];
}
__global__ void k(C *z) { square(z, threadIdx.x); }
static int run() {
  C *z = new C[4];
  for (int i = 0; i < 4; ++i) z[i] = C(2, 0);
  k<<<1, 4>>>(z);
  cudaDeviceSynchronize();
  C r = z[3];
  delete[] z;
  return r.real() != 4;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
