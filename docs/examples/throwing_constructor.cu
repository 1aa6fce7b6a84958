#include <stdexcept>

struct Probability {
  __host__ __device__ explicit Probability(float p) : value(p) {
    if (p < 0 || p > 1)
      throw std::domain_error("not a probability");
  }
  float value;
};

__global__ void complement(float *p) {
  const Probability event(p[threadIdx.x]);
  p[threadIdx.x] = 1 - event.value;
}
