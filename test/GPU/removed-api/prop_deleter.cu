// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// A library calls the reader after the runtime has ended.
#include <cstdio>
#include <memory>
#include <unistd.h>
cudaDeviceProp props;
struct Report { void operator()(long *c) const { if (props.clockRate <= 0) _exit(1); delete c; } };
std::unique_ptr<long, Report> cycles;
static int run() { cudaGetDeviceProperties(&props, 0); cudaFree(0); cycles.reset(new long(1)); return 0; }

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
