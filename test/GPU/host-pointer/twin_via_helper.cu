// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A helper copies one struct into another as bytes.
#include <cstdio>
#include <cstdlib>
#include <cstring>
struct HostArgs { float *p; };
struct DevArgs { float *p; };
static void upload(void *d, const void *h, size_t n) { cudaMemcpy(d, h, n, cudaMemcpyHostToDevice); }
__global__ void k(const DevArgs *a) { a->p[threadIdx.x] += 1; }
__global__ void inc(float *p) { p[threadIdx.x] += 1; }
static int run() {
  HostArgs h{(float *)calloc(4, 4)};
  DevArgs *d;
  cudaMalloc(&d, sizeof h);
  upload(d, &h, sizeof h);
  inc<<<1, 4>>>(h.p);
  cudaDeviceSynchronize();
  k<<<1, 4>>>(d);
  float x = h.p[0];
  free(h.p);
  return x != 2;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
