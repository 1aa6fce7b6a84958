// RUN: %check_cutidy %s %t --prefix=TRAP \
// RUN:   --config='{CheckOptions: {cuda-throwing-constructor.OnFailure: trap, cuda-throwing-constructor.TagName: Trusted}}' -- -std=c++17
// RUN: %check_cutidy %s %t --prefix=NONE \
// RUN:   --config='{CheckOptions: {cuda-throwing-constructor.OnFailure: none}}' -- -std=c++17

struct Slot {
  __host__ __device__ Slot(int n, int &uses) : n(n > 0 ? n : throw 0) {
    // TRAP: :[[@LINE-1]]:23: warning: constructor of 'Slot' may throw
    // NONE: :[[@LINE-2]]:23: warning: constructor of 'Slot' may throw
    if (n > 9)
      throw 1;
    if (uses++ > 3)
      throw 2;
  }
  int n;
};

__global__ void kernel(int *out) { *out = Slot(out[0], out[1]).n; }

// TRAP-FIXES-DAG:  struct Trusted {
// TRAP-FIXES-DAG:  constexpr void trapUnless(bool holds) {
// TRAP-FIXES:      {{^  __host__ __device__}} Slot(Trusted, int n, int &uses) : n((trapUnless(n > 0), n)) {
// TRAP-FIXES:      {{^}}    trapUnless(n <= 9);
// TRAP-FIXES-NEXT: {{^}}    trapUnless(uses++ <= 3);

// NONE-FIXES:      {{^  __host__ __device__}} Slot(Unchecked, int n, int &uses) : n(n) {
// NONE-FIXES-NOT:  {{^    if}}
// NONE-FIXES:      {{^}}    (void)(uses++ <= 3);
