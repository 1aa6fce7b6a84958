// RUN: %check_cutidy %s %t \
// RUN:   --config='{CheckOptions: {cuda-throwing-constructor.TagName: skip_checks_t}}' -- -std=c++17

namespace lib {
struct skip_checks_t {};

struct Fresh {
  __host__ __device__ Fresh(int n) : n(n) {
    // CHECK: :[[@LINE-1]]:23: warning: constructor of 'lib::Fresh' may throw
    if (n < 0)
      throw n;
  }
  int n;
};

struct Ready {
  Ready(int n);
  __host__ __device__ Ready(skip_checks_t, int n) : n(n) {}
  int n;
};
} // namespace lib

__global__ void kernel(int *out) {
  *out = lib::Fresh(*out).n + lib::Ready(*out).n;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: device code calls the checked constructor of 'lib::Ready', which is for the host [cuda-throwing-constructor]
}
