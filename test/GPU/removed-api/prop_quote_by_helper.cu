// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// A second macro quotes the field.
#include <cstdio>
#include <map>
#include <string>
std::map<std::string, int> info;
#define STR(x) #x
#define RECORD(e) info[STR(e)] = e
static int run() { cudaDeviceProp p; cudaGetDeviceProperties(&p, 0);
RECORD(p.clockRate);
return !(info.at("p.clockRate") > 0); }

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
