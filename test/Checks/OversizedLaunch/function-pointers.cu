// A launcher that is called through a pointer is judged by its arguments.
//
// RUN: not %cutidy --config={} --strict %s | FileCheck %s --implicit-check-not=warning:
// RUN: rm -rf %t && mkdir %t && cp %s %t/fixed.cu
// RUN: %cutidy --config={} --strict --fix %t/fixed.cu
// RUN: FileCheck %s --check-prefix=FIXED --input-file=%t/fixed.cu
// RUN: %nvcc -c %t/fixed.cu -o %t/fixed.o

#include <cstdlib>

__global__ void clear(int *p, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    p[i] = 0;
}

template <typename Launcher, typename... Arguments>
void repeat(int times, Launcher launcher, Arguments &&...arguments) {
  for (int i = 0; i < times; ++i)
    launcher(arguments...);
}

void small(int *p, int n) { clear<<<1, n>>>(p, n); }
// FIXED: {{^}}void small(int *p, int n) { clear<<<1, n>>>(p, n); }

void large(int *p, int n) { clear<<<1, n>>>(p, n); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}2048
// FIXED: {{^}}void large(int *p, int n) { clear<<<(n + 255) / 256, 256>>>(p, n); }

void sameArguments(int *p, int n) { clear<<<2, n>>>(p, n); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}2048

void growing(int *p, int n) { clear<<<1, n>>>(p, n); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} reaches 1025

template <int Factor> void scaled(int *p, int n) {
  clear<<<Factor, n>>>(p, Factor * n);
}

int main(int argc, char **argv) {
  int *p = nullptr;
  repeat(10, small, p, 128);
  repeat(10, large, p, 2048);
  repeat(10, sameArguments, p, 2048);

  void (*const pointer)(int *, int) = growing;
  const int count = std::atoi(argv[1]);
  pointer(p, count);

  void (*const table[])(int *, int) = {scaled<1>, scaled<2>};
  table[argc % 2](p, 64);
}
