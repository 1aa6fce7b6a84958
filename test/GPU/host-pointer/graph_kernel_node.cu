// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A graph that is built by hand launches the kernel.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}

struct Args { int *p; int v; };
__global__ void step(Args a) { slow(); *a.p += a.v; }
int main() {
  Args a;
  a.p = (int *)calloc(1, sizeof(int));
  a.v = 7;
  step<<<1, 1>>>(a);
  cudaDeviceSynchronize();
  void *args[] = {&a};
  cudaKernelNodeParams node = {};
  node.func = (void *)step;
  node.gridDim = node.blockDim = dim3(1);
  node.kernelParams = args;
  cudaGraph_t graph;
  cudaGraphNode_t n;
  cudaGraphExec_t exec;
  cudaGraphCreate(&graph, 0);
  cudaGraphAddKernelNode(&n, graph, nullptr, 0, &node);
  cudaGraphInstantiate(&exec, graph, 0);
  cudaGraphLaunch(exec, 0);
  const bool ok = *a.p == 14;
  free(a.p);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
