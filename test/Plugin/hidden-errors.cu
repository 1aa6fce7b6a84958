// The relaxed parse hides nothing: what no check reports is an error again.

// DEFINE: %{tidy} = %clang_tidy --load=%plugin --config={} -p %t %s
// RUN: %cutidy --export-compile-commands %t %s -- -std=c++17
// RUN: not %{tidy} --checks=-*,cuda-array-literal \
// RUN:   | FileCheck %s --implicit-check-not='{{: (warning|error): }}'

#include <vector>

int onHost();
__device__ int onDevice();

__global__ void kernel(int *out) {
  for (int i : std::vector<int>{0, 1})
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [cuda-array-literal]
    out[i] = onHost();
  // CHECK: :[[@LINE-1]]:{{.*}} error: reference to __host__ function 'onHost'
  if (*out)
    throw 1;
  // CHECK: :[[@LINE-1]]:{{.*}} error: cannot use 'throw'
}

int hostCaller() { return abs(onDevice()); }
// CHECK: :[[@LINE-1]]:{{.*}} error: reference to __device__ function 'onDevice'
