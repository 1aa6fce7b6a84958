#include <algorithm>

// Each thread saves one row and notes its largest value.
__global__ void saveRows(const float *in, float *saved, float *peak, int width) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  const float *values = in + row * width;
  std::copy(values, values + width, saved + row * width);
  peak[row] = *std::max_element(values, values + width);
}
