// RUN: %check_cutidy %s %t -- -std=c++17
// Each of these blocks needs the heap, so nothing is reported.
#include <cstdlib>

struct Node {
  int *values;
};
__device__ int *published;

__device__ int *make() {
  int *block = new int[4];
  return block + 1;
}
__device__ void keep(int *p, Node *node) { node->values = p; }
__device__ void release(int *p) { delete[] p; }

__global__ void blocks(int *out, Node *nodes, int n) {
  int *sized = new int[n];
  int *global = new int[4];
  published = global;
  int *stored = new int[4];
  keep(stored, nodes);
  int *wrapped = new int[4];
  nodes[1] = Node{wrapped};
  int *handedOver = new int[4];
  release(handedOver);
  __shared__ int *common;
  int *first = (int *)malloc(4 * sizeof(int));
  common = first;
  int *counters = new int[4]();
  atomicAdd(counters + n, 1);
  float *aligned = (float *)malloc(4 * sizeof(float));
  *reinterpret_cast<float4 *>(aligned) = {};
  int *outer = nullptr;
  if (n > 2) {
    int *inner = new int[4]();
    outer = inner;
  }
  int *regrown = new int[2];
  if (n > 2)
    regrown = new int[n];
  *out = *sized + *common + *outer + *regrown + *make();
}
