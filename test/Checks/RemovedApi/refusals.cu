// RUN: %check_cutidy %s %t --unfixed -- -std=c++17
// Each of these stands in the way of a fix, and the note says how.

int wish(cudaDeviceProp &wanted) {
  wanted.clockRate = 1000;
  // CHECK: :[[@LINE-1]]:10: warning: 'clockRate' was removed in CUDA 13.0
  // CHECK: note: no fix: the field may be written here
  return wanted.cooperativeMultiDeviceLaunch;
  // CHECK: :[[@LINE-1]]:17: warning: 'cooperativeMultiDeviceLaunch' was removed
  // CHECK: note: no fix: no device has such launches now
}

struct Model {
  int computeMode;
};
template <class T> int modeOf(const T &device) { return device.computeMode; }
// CHECK: :[[@LINE-1]]:64: warning: 'computeMode' was removed
// CHECK: note: no fix: the same text names something else
int modes(cudaDeviceProp real) { return modeOf(real) + modeOf(Model{}); }

texture<float> left, right;
// CHECK: :[[@LINE-1]]:1: warning: the texture reference type was removed in CUDA 12.0
// CHECK: note: no fix: this use of the reference cannot be ported
__global__ void either(float *v) { *v = tex1Dfetch(*v ? left : right, 0); }

#define CUDA(call) (void)cuda##call
void wait() {
  CUDA(Free(nullptr));
  CUDA(ThreadSynchronize());
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaThreadSynchronize' was removed
  // CHECK: note: no fix: macros put this code together
}

#define SHOW(field) (int)device.field
int show(cudaDeviceProp device) { return SHOW(warpSize) + SHOW(deviceOverlap); }
// CHECK: :[[@LINE-1]]:64: warning: 'deviceOverlap' was removed
// CHECK: note: no fix: macros put this code together

const int &rate(const cudaDeviceProp &device) { return device.memoryClockRate; }
// CHECK: :[[@LINE-1]]:63: warning: 'memoryClockRate' was removed
// CHECK: note: no fix: a reference to the field may be kept
