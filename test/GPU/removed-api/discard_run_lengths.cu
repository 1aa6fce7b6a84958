// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// The run lengths are discarded.
#include <cstdio>
#include <cub/device/device_run_length_encode.cuh>
#include <cub/iterator/discard_output_iterator.cuh>
int main() {
  int *o; cudaMallocManaged(&o, 256 * sizeof *o); cudaMemset(o, 0, 256 * sizeof *o); cudaDeviceSynchronize();
  o[2] = o[3] = 1; size_t n = 0; void *t = 0; cub::DiscardOutputIterator<> none;
  for (int i = 0; i < 2; ++i) { cub::DeviceRunLengthEncode::Encode(t, n, o, o + 16, none, o + 32, 6); if (!i) cudaMalloc(&t, n); }
  bool pass = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess && (o[32] == 3);
  puts(pass ? "PASS" : "FAIL"); return !pass;
}
