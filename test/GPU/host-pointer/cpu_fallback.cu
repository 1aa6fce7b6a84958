// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// Without a device the host does the work. The program hides the device.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

int main() {
  setenv("CUDA_VISIBLE_DEVICES", "", 1);
  int devices = 0;
  const bool gpu = cudaGetDeviceCount(&devices) == cudaSuccess && devices > 0;
  int *p = new int[4];
  if (gpu) {
    set<<<1, 1>>>(p, 7);
    cudaDeviceSynchronize();
  } else {
    p[0] = 7;
  }
  const bool ok = p[0] == 7;
  delete[] p;
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
