#include <vector>

// One odd and one even pass of a transposition sort.
__global__ void sortPasses(float *x, int n) {
  for (int offset : std::vector<int>{0, 1}) {
    const int i = 2 * threadIdx.x + offset;
    if (i + 1 < n && x[i] > x[i + 1]) {
      const float larger = x[i];
      x[i] = x[i + 1];
      x[i + 1] = larger;
    }
    __syncthreads();
  }
}
