// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// Two namespaces have a read mode of the same name.
#include <cstdio>
namespace gray {
const cudaTextureReadMode kMode = cudaReadModeNormalizedFloat;
typedef texture<unsigned char, 1, kMode> Texture;
}
namespace labels {
const cudaTextureReadMode kMode = cudaReadModeElementType;
texture<unsigned char, 1, kMode> ids;
gray::Texture tex;
__global__ void k(float *o) { *o = tex1Dfetch(tex, 2); }
}
int main() {
  float *o; cudaMallocManaged(&o, 256 * sizeof *o); cudaMemset(o, 0, 256 * sizeof *o); cudaDeviceSynchronize();
  unsigned char *d; cudaMalloc(&d, 16); cudaMemset(d, 255, 16); cudaBindTexture(0, labels::tex, d, 16); labels::k<<<1, 1>>>(o);
  bool pass = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess && (*o == 1);
  puts(pass ? "PASS" : "FAIL"); return !pass;
}
