// RUN: %check_cutidy %s %t --unfixed -- -std=c++17
#include <array>
#include <map>
#include <string>
#include <vector>

__device__ int *published;
__device__ void elsewhere(const std::vector<int> &);
__device__ int external(std::array<int, 2>);

__global__ void runTimeSize(int *out, int n) {
  std::vector<int> v(n);
  // CHECK: :[[@LINE-1]]:20: warning: 'std::vector' is constructed in device code, but only works on the host [cuda-array-literal]
  // CHECK: note: no fix: the size is not known at compile time
  for (int e : v) *out += e;
}

__global__ void growth(int *out, int n) {
  std::vector<int> open{1};
  // CHECK: :[[@LINE-1]]:20: warning:
  // CHECK: :[[@LINE+1]]:36: note: no fix: the container grows without a bound
  for (int i = 0; i < n; ++i) open.push_back(i);
  std::vector<int> rewound;
  // CHECK: :[[@LINE-1]]:20: warning:
  // CHECK: note: no fix: the container grows without a bound
  for (int i = 0; i < 4; ++i) {
    rewound.push_back(i);
    if (out[i]--) --i;
  }
  std::vector<int> wrapping;
  // CHECK: :[[@LINE-1]]:20: warning:
  // CHECK: note: no fix: the container grows without a bound
  for (unsigned char i = 0; i <= 255; ++i) wrapping.push_back(i);
}

__global__ void escapes(int *out) {
  std::vector<int> kept{1, 2};
  // CHECK: :[[@LINE-1]]:20: warning:
  // CHECK: note: no fix: the address of the elements is stored where other threads may find it
  published = kept.data();
  std::vector<int> counted(2);
  // CHECK: :[[@LINE-1]]:20: warning:
  // CHECK: note: no fix: the address of the elements is passed to 'atomicAdd'
  atomicAdd(&counted[1], 1);
  std::vector<float> packed(4);
  // CHECK: :[[@LINE-1]]:22: warning:
  // CHECK: note: no fix: the address of the elements is cast to a type with a stricter alignment
  *out = reinterpret_cast<float4 *>(packed.data())->w;
  std::vector<int> lent{1, 2};
  // CHECK: :[[@LINE-1]]:20: warning:
  // CHECK: note: no fix: the container is passed to 'elsewhere', whose body is not in view
  elsewhere(lent);
}

__host__ __device__ int head(const std::vector<int> &v) { return v[0]; }
int onHost(int n) { return head(std::vector<int>(n)); }
__global__ void callersDisagree(int *out) {
  *out = head({1, 2});
  // CHECK: :[[@LINE-1]]:15: warning:
  // CHECK: :[[@LINE-4]]:33: note: no fix: the size is not known at compile time
}

__global__ void large(int *out) {
  std::vector<double> table(129);
  // CHECK: :[[@LINE-1]]:23: warning:
  // CHECK: note: unsafe fix: {{.*}}more than 1024 bytes
  *out = table[*out];
}

__global__ void pinned(int *out) {
  std::array<int, 2> pair{1, 2};
  *out = pair[*out] + external(pair);
  // CHECK: :[[@LINE-1]]:10: warning: 'std::array' is used in device code, which cannot reach 'std::array::operator[]' [cuda-array-literal]
  // CHECK: note: no fix: 'external' is defined in another file
}

struct Counted {
  int n;
  __device__ ~Counted() { ++*published; }
};
__global__ void destructors() {
  Counted *all = new Counted[2];
  // CHECK: :[[@LINE-1]]:18: warning: 'all' is allocated on the device heap, but has a fixed size and never leaves its thread [cuda-array-literal]
  // CHECK: note: unsafe fix: {{.*}}destroyed at the end of the scope
  delete[] all;
}
