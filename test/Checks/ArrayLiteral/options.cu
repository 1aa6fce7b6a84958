// RUN: %check_cutidy %s %t --run --config="{CheckOptions: {cuda-array-literal.PreferTuple: true, cuda-array-literal.MaxArrayBytes: 4096}}" -- -std=c++17
#include <cstdio>
#include <vector>

__host__ __device__ int compute(int x) {
  std::vector<int> ends{x, 2};
  // CHECK: :[[@LINE-1]]:20: warning:
  ends[1] += ends.front();
  std::vector<int> indexed{4, 5};
  // CHECK: :[[@LINE-1]]:20: warning:
  std::vector<int> large(1000);
  // CHECK: :[[@LINE-1]]:20: warning:
  int *block = new int[2]{x, 7};
  // CHECK: :[[@LINE-1]]:16: warning:
  const int product = *block * block[1];
  delete[] block;
  return ends.back() + indexed[x % 2] + large[x] + product;
}

__global__ void kernel(int *out) { *out = compute(*out); }

int main() { puts(compute(3) == 31 ? "PASS" : "FAIL"); }
