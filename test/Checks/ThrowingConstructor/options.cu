// RUN: %check_cutidy %s %t --prefix=CHECK-TRAP \
// RUN:   --config='{CheckOptions: {cuda-throwing-constructor.OnFailure: trap, cuda-throwing-constructor.TagName: Trusted}}' -- -std=c++17
// RUN: %check_cutidy %s %t --prefix=CHECK-NONE \
// RUN:   --config='{CheckOptions: {cuda-throwing-constructor.OnFailure: none}}' -- -std=c++17

struct Slot {
  __host__ __device__ Slot(int n, int &uses) : n(n > 0 ? n : throw 0) {
    // CHECK-TRAP: :[[@LINE-1]]:23: warning: constructor of 'Slot' may throw
    // CHECK-NONE: :[[@LINE-2]]:23: warning: constructor of 'Slot' may throw
    if (n > 9)
      throw 1;
    if (uses++ > 3)
      throw 2;
  }
  int n;
};

__global__ void kernel(int *out) { *out = Slot(out[0], out[1]).n; }
