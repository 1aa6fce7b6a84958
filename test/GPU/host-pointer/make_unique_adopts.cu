// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A library's call of the constructor brings another block.
#include <cstdio>
#include <cstdlib>
#include <memory>
__global__ void set(int *p) { p[threadIdx.x] = 7; }
struct Buf {
  int *p;
  explicit Buf(int *q) : p(q) {}
  ~Buf() { free(p); }
};
static int run() {
  {
    Buf a((int *)malloc(16));
    auto b = std::make_unique<Buf>((int *)malloc(16));
    set<<<1, 4>>>(a.p);
    if (a.p[0] != 7) return 1;
  }
  return cudaGetLastError() != cudaSuccess;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
