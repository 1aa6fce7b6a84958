// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// The program clears the UUID.
#include <cstdio>
#include <cstring>
static int run() { cudaDeviceProp p; cudaGetDeviceProperties(&p, 0);
cudaDeviceProp key = p;
memset(&key.uuid, 0, sizeof key.uuid);
return key.clockRate != p.clockRate; }

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
