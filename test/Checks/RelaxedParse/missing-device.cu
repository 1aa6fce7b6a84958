// A function that lacks its annotation is reported, even though Clang rejects
// the device code in its body.
//
// RUN: not %cutidy --config={} %s 2> %t.log | FileCheck %s --implicit-check-not=warning:
// RUN: not grep error %t.log

#define LANE (threadIdx.x % 32)

namespace math {
__device__ int square(int x) { return x * x; }
} // namespace math

struct Cursor {
  __device__ int peek() const { return 1; }
  int peekTwice() const { return peek() + peek(); }
};

int lane() { return LANE; }
void wait() { __syncthreads(); }
int squared(int x);
int squared(int x) { return math::square(x); }
int first(const Cursor &cursor) { return cursor.peek(); }
template <class T> void add(T *sum) { atomicAdd(sum, T(1)); }
int *scratch() {
  __shared__ int cells[32];
  return cells;
}

__global__ void kernel(int *out, Cursor cursor) {
  out[0] = lane();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'lane'
  wait();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'wait'
  out[1] = squared(out[0]);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'squared'
  out[2] = first(cursor);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'first'
  out[3] = cursor.peekTwice();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}peekTwice'
  add(out);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'add
  out[4] = *scratch();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'scratch'
}

void launch(int *out) {
  dim3 blockDim(32);
  kernel<<<1, blockDim.x>>>(out, Cursor());
}
