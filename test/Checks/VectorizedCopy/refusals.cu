// RUN: %check_cutidy %s %t --unfixed -- -std=c++20
// Each of these stands in the way of a fix, and the note says how.

#include <algorithm>
#include <execution>
#include <iterator>
#include <numeric>

__global__ void floatCount(int *out) { std::fill_n(out, 2.5, 0); }
// CHECK: :[[@LINE-1]]:40: warning:
// CHECK: note: no fix: the count is not an integer

struct Span {
  int *first, *last;
};
__host__ __device__ int *begin(Span &s) { return s.first; }
__host__ __device__ int *end(Span &s) { return s.last; }
__global__ void freeBegin(Span s) { std::ranges::fill(s, 0); }
// CHECK: :[[@LINE-1]]:37: warning:
// CHECK: note: no fix: this range has no 'begin' and 'end' members

struct Zero {
  friend __device__ bool operator==(const int *p, Zero) { return *p == 0; }
};
__global__ void sentinel(int *out) { std::ranges::reverse(out, Zero{}); }
// CHECK: :[[@LINE-1]]:38: warning:
// CHECK: note: no fix: this loop needs an iterator for the end, not a sentinel

#define CALL(function, ...) function(__VA_ARGS__)
__global__ void assembled(int *out) { CALL(cudaMemset, out, 1, 8); }
// CHECK: :[[@LINE-1]]:44: warning:
// CHECK: note: no fix: a macro puts this call together

#define SIZE_AND_KIND 8, cudaMemcpyDeviceToDevice
__global__ void twoArguments(int *out) { cudaMemcpy(out, out + 2, SIZE_AND_KIND); }
// CHECK: :[[@LINE-1]]:42: warning:
// CHECK: note: no fix: this argument has to go, and cannot be removed on its own

struct Buffer {};
__device__ void cudaMemset(Buffer, int, size_t) {}
template <class P> __device__ void clear(P p) { cudaMemset(p, 0, sizeof p); }
// CHECK: :[[@LINE-1]]:49: warning:
// CHECK: note: no fix: the same text also calls another function
__global__ void overloaded(int *out) {
  clear(out);
  clear(Buffer());
}

__device__ int table[4];
__device__ int total(int sum = std::accumulate(table, table + 4, 0)) { return sum; }
__global__ void inDefault(int *out) { *out = total(); }
// CHECK: :[[@LINE-1]]:46: warning:
// CHECK: note: no fix: a loop cannot stand in a default argument or initialiser

struct Found {
  __device__ Found(int *p) : end(std::ranges::copy(p, p + 2, p + 2).out) {}
  // CHECK: :[[@LINE-1]]:34: warning:
  // CHECK: note: no fix: nvcc mishandles this in the initialisers of a device constructor
  int *end;
};
__global__ void inInitialiser(int *out) { *Found(out).end = 1; }

#define LARGEST(...) *std::max_element(__VA_ARGS__)
__global__ void twoOverloads(int *out) {
  *out = LARGEST(out, out + 2) + LARGEST(out, out + 2, [](int a, int b) { return a > b; });
  // CHECK: :[[@LINE-1]]:10: warning:
  // CHECK: note: no fix: this use of the same text needs another loop
  // CHECK: :[[@LINE-3]]:34: warning:
  // CHECK: note: no fix: this use of the same text needs another loop
}

__device__ int fold(int (*)(int *, int *, int));
#define BOTH(f) (f(out, out + 2, 0) + fold(f))
__global__ void namedTwice(int *out) { *out = BOTH(std::accumulate); }
// CHECK: :[[@LINE-1]]:52: warning:
// CHECK: note: no fix: the same text also names something else
// CHECK: :[[@LINE-3]]:57: warning:
// CHECK: note: no fix: 'std::accumulate' has no device version

__global__ void bracedValue(int *out) { std::fill<int *, int>(out, out + 2, {}); }
// CHECK: :[[@LINE-1]]:41: warning:
// CHECK: note: no fix: explicit template arguments may convert the operands

__global__ void effectInPolicy(int *out, std::execution::sequenced_policy policy) {
  std::fill((++*out, policy), out, out + 2, 0);
  // CHECK: :[[@LINE-1]]:3: warning:
  // CHECK: note: no fix: this argument has to go, and has an effect
}

#define HEAD cudaMemcpy(out, out + 2,
__global__ void splitCall(int *out) { HEAD 8, cudaMemcpyDeviceToDevice); }
// CHECK: :[[@LINE-1]]:39: warning:
// CHECK: note: no fix: a macro puts this call together
