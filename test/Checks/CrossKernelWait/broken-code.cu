// An editor runs the checks on code that does not compile. After a fatal error,
// Clang leaves variables whose type or initialiser has no type at all.
//
// RUN: not %cutidy --no-shortcuts %s 2>&1 | FileCheck %s
// CHECK: not analysed: 'absent.h' file not found

#include <absent.h>

template <class T> struct Span {
  Span(T *, T *);
};

__global__ void wait(volatile int *flag) {
  while (!*flag)
    ;
}
__global__ void release(volatile int *flag) { *flag = 1; }

void run(int *flag) {
  auto started = Clock::now();
  Span<int> all(flag, flag + 1);
  Absent<int> none(flag, flag + 1);
  wait<<<1, 1>>>(flag);
  release<<<1, 1>>>(flag);
}
