// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// An inherited constructor takes the buffer over.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

struct Owner {
  explicit Owner(int *p) : data(p) {}
  ~Owner() { free(data); }
  int *data;
};
struct Image : Owner { using Owner::Owner; };
int main() {
  int *p = (int *)calloc(4, sizeof(int));
  Image image(p);
  set<<<1, 1>>>(p, 7);
  const int status = image.data[0] != 7;
  puts(status ? "FAIL" : "PASS");
  return status;
}
