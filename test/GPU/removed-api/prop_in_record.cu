// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// The properties are read from a file, as a part of a struct.
#include <cstdio>
#include <stdio.h>
struct Node { int rank; cudaDeviceProp prop; };
static int run() {
  Node n; FILE *f = fopen("other_node.bin", "rb");
  if (!f || fread(&n, sizeof n, 1, f) != 1) return 0;
  return !(n.prop.clockRate > 0);
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
