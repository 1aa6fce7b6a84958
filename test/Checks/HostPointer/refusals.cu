// RUN: %check_cutidy %s %t --unfixed -- -std=c++17
// Each of these stands in the way of a safe fix, and the note says how.

#include <cstdlib>
#include <string>
#include <vector>

template <int> __global__ void store(int *p) { *p = 1; }

void twin(int *device) {
  int *own = (int *)calloc(1, 4);
  cudaMalloc(&device, 4);
  cudaMemcpy(device, own, 4, cudaMemcpyHostToDevice);
  store<0><<<1, 1>>>(own);
  // CHECK: :[[@LINE-1]]:3: warning:
  // CHECK: :[[@LINE-3]]:3: note: no fix: this memory has a copy on the device; give the kernel that
}

void grows() {
  int *p = (int *)malloc(4);
  store<1><<<1, 1>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning:
  // CHECK: note: no fix: 'realloc' may keep, move or release the memory
  (void)!realloc(p, 8);
}

void aligned() {
  int *p = (int *)aligned_alloc(4096, 4096);
  store<2><<<1, 1>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning:
  // CHECK: note: no fix: the runtime has nothing like 'aligned_alloc'
}

void inUnion() {
  union {
    int *numbers;
    void *raw;
  } any;
  any.numbers = (int *)malloc(4);
  store<3><<<1, 1>>>(any.numbers);
  // CHECK: :[[@LINE-1]]:3: warning:
  // CHECK: note: no fix: its address is stored where it cannot be followed
  free(any.raw);
}

void sharesRelease(int *other, bool which) {
  int *p = (int *)malloc(4);
  store<4><<<1, 1>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning:
  // CHECK: note: no fix: the same release also gets this memory, whose allocation is not in view
  free(which ? p : *(int **)other);
}

void listed() {
  int *p = new int[2]{1, 2};
  store<5><<<1, 1>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning:
  // CHECK: note: no fix: construct this in memory from 'cudaMallocManaged'
}

void twoDeclarators() {
  int first = 0, second = 0;
  store<6><<<1, 1>>>(&first + second);
  // CHECK: :[[@LINE-1]]:3: warning:
  // CHECK: note: no fix: construct 'first' in memory from 'cudaMallocManaged'
}

int noBlock() {
  int *p = (int *)calloc(1, 4);
  while (*p == 0)
    store<7><<<1, 1>>>(p), ++*p;
  // CHECK: :[[@LINE-1]]:5: warning:
  // CHECK: note: no fix: the host would have to wait after this; give it a statement of its own in a block
  return 0;
}

struct Named {
  int id;
  std::string name;
};
void ownsMore() {
  std::vector<Named> all(1);
  store<8><<<1, 1>>>(&all[0].id);
  // CHECK: :[[@LINE-1]]:3: warning:
  // CHECK: note: no fix: keep the elements, and all that they own, in memory from 'cudaMallocManaged'
}

static std::vector<int> forEver;
void global() {
  store<9><<<1, 1>>>(forEver.data());
  // CHECK: :[[@LINE-1]]:3: warning:
  // CHECK: note: no fix: 'forEver' outlives the runtime
}

__global__ void serve(volatile int *stop, int *p) {
  while (!*stop)
    ++*p;
}
void polls(int *stop) {
  int *p = (int *)malloc(4);
  serve<<<1, 1>>>(stop, p);
  // CHECK: :[[@LINE-1]]:3: warning:
  // CHECK: note: unsafe fix: {{.*}}'serve' ends without help from the host
}

int testedRelease() {
  int *p = (int *)malloc(4);
  return cudaFree(p);
  // CHECK: :[[@LINE-1]]:10: warning:
  // CHECK: note: no fix: call 'free' here, whose result has another type
}
