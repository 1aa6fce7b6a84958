// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// A macro quotes the texture's name inside a checked call.
#include <cstdio>
#include <map>
#include <string>
std::map<std::string, float *> buffers;
texture<float> in;
#define CHECK(x) if ((x) != cudaSuccess) return 1
#define BIND(n) CHECK(cudaBindTexture(0, n, buffers.at(#n), 128))
__global__ void k(float *o) { o[threadIdx.x] = tex1Dfetch(in, threadIdx.x); }

static int run() {
float *d, *o; cudaMallocManaged(&d, 1024); cudaMallocManaged(&o, 1024); for (int i = 0; i < 32; ++i) d[i] = i;
buffers["in"] = d;
BIND(in);
k<<<1, 32>>>(o);
cudaDeviceSynchronize(); return o[3] != 3;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
