// RUN: %check_cutidy %s %t --run --config="{CheckOptions: {cuda-array-literal.PreferTuple: true, cuda-array-literal.MaxArrayBytes: 4096}}" -- -std=c++17
#include <cstdio>
#include <vector>

__host__ __device__ int compute(int x) {
  std::vector<int> ends{x, 2};
  // CHECK: :[[@LINE-1]]:20: warning:
  // CHECK-FIXES: cuda::std::tuple<int, int> ends{x, 2};
  ends[1] += ends.front();
  // CHECK-FIXES: cuda::std::get<1>(ends) += cuda::std::get<0>(ends);
  std::vector<int> indexed{4, 5};
  // CHECK: :[[@LINE-1]]:20: warning:
  // CHECK-FIXES: cuda::std::array<int, 2> indexed{4, 5};
  std::vector<int> large(1000);
  // CHECK: :[[@LINE-1]]:20: warning:
  // CHECK-FIXES: cuda::std::array<int, 1000> large{};
  int *block = new int[2]{x, 7};
  // CHECK: :[[@LINE-1]]:16: warning:
  // CHECK-FIXES: cuda::std::tuple<int, int> block{x, 7};
  const int product = *block * block[1];
  // CHECK-FIXES: cuda::std::get<0>(block) * cuda::std::get<1>(block);
  // CHECK-FIXES-NOT: delete
  delete[] block;
  return ends.back() + indexed[x % 2] + large[x] + product;
}

__global__ void kernel(int *out) { *out = compute(*out); }

int main() { puts(compute(3) == 31 ? "PASS" : "FAIL"); }
