// RUN: %check_cutidy %s %t --unfixed -- -std=c++17
// Each of these stands in the way of a fix, and the note says how.

__global__ void waiter(volatile int *flag, int *out) {
  while (!*flag) {}
  *out = 1;
}
__global__ void writer(volatile int *flag) { *flag = 1; }

void label(int *flag, int *out) {
  waiter<<<1, 1>>>(flag, out);
  // CHECK: :[[@LINE-1]]:3: warning:
  // CHECK: note: no fix: the writer would have to move across a label
again:
  writer<<<1, 1>>>(flag);
}

void directive(int *flag, int *out) {
  waiter<<<1, 1>>>(flag, out);
  // CHECK: :[[@LINE-1]]:3: warning:
  // CHECK: note: no fix: a preprocessor directive lies among the statements, so they have to be moved by hand
#if 1
  writer<<<1, 1>>>(flag);
#endif
}

static void both(int *flag, int *out, int *written) {
  waiter<<<1, 1>>>(flag, out);
  // CHECK: :[[@LINE-1]]:3: warning:
  // CHECK: note: no fix: these statements also run with other arguments, for which their order matters
  writer<<<1, 1>>>(written);
}
void otherArguments() {
  int *flag, *out;
  cudaMalloc(&flag, 4);
  cudaMalloc(&out, 4);
  both(flag, out, flag);
  both(flag, out, out);
}
