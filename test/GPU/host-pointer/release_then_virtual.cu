// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A virtual call uses the memory after the wrong release.
#include <cstdio>
#include <cstdlib>
struct Sink { virtual int flush() = 0; };
struct Sum : Sink { int *p; int flush() override { return p[0]; } };
static int run() {
  Sum s;
  int *h;
  cudaMallocHost(&h, 4);
  h[0] = 7;
  s.p = h;
  Sink &sink = s;
  cudaFree(h);
  return sink.flush() != 7;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
