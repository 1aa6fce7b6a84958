#include <algorithm>
#include <vector>
int twice(int x) { return 2 * x; }
__global__ void k(int *p) {
  std::fill(p, p + 4, 0);
  std::fill(p, p + 4, 0);
  p[0] = twice(p[1]) + std::vector<int>{1, 2}[1];
}
void run(int *p) { k<<<1, 2048>>>(p); }
