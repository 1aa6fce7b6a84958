// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// A key extractor returns what thrust::identity returns, by reference.
#include <cstdio>
#include <thrust/functional.h>
template <class Key> struct Table { Key key; int items[2];
  __host__ __device__ const int &key_at(int i) const { return key(items[i]); } };
int main() { Table<thrust::identity<int>> t{{}, {5, 6}};
  bool pass = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess && (&t.key_at(1) == &t.items[1] && t.key_at(1) == 6);
  puts(pass ? "PASS" : "FAIL"); return !pass;
}
