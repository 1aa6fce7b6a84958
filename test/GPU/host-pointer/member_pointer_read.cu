// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The host reads through a pointer to a member.
#include <cstdio>

struct Stats { int lo, hi; };
__global__ void k(Stats *s) { s->lo = 1; s->hi = 7; }
static int run() {
  Stats s = {0, 0};
  int Stats::*which = &Stats::hi;
  k<<<1, 1>>>(&s);
  int got = s.*which;
  return got != 7;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
