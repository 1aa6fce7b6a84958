// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// A forked child cannot call the runtime.
#include <cstdio>
#include <sys/wait.h>
#include <unistd.h>
static int run() {
  cudaDeviceProp prop; cudaGetDeviceProperties(&prop, 0);
  if (!fork()) _exit(prop.clockRate <= 0);
  int s; wait(&s); return s != 0;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
