// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The pointer is released through another struct of a union.
#include <cstdio>
#include <cstdlib>
__global__ void inc(float *p) { p[threadIdx.x] += 1; }
struct Dense { float *values; int n; };
struct Sparse { float *values; int nnz; };
struct Matrix { bool sparse; union { Dense d; Sparse s; }; };
static void destroy(Matrix &m) { free(m.d.values); }
static int run() {
  Matrix m;
  m.sparse = true;
  m.s = {(float *)calloc(4, 4), 4};
  inc<<<1, 4>>>(m.s.values);
  cudaDeviceSynchronize();
  int bad = m.s.values[0] != 1;
  destroy(m);
  return bad;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
