// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// std::sort calls an operator< that reads the scores.
#include <cstdio>
#include <cstdlib>
#include <algorithm>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

int *score;
struct Id { int i; bool operator<(const Id &o) const { return score[i] < score[o.i]; } };
int main() {
  score = (int *)calloc(2, sizeof(int));
  score[1] = 1;
  Id ids[2] = {{0}, {1}};
  set<<<1, 1>>>(score, 7);
  std::sort(ids, ids + 2);
  free(score);
  const int status = ids[0].i != 1;
  puts(status ? "FAIL" : "PASS");
  return status;
}
