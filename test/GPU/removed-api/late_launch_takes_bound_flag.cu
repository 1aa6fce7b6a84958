// expect: fix cuda-removed-api
// flags: -std=c++17 --extended-lambda
// A member function named like the helper accepts anything.
#include <cstdio>
texture<float, 2> tex;
__global__ void k(float *o) { *o = tex2D(tex, 1.0f, 0.5f); }
struct View {
  template <class T> void update_texture(const T &) { ++frames; }
  int frames = 0;
  void smooth() { tex.filterMode = cudaFilterModeLinear; }
  void draw(float *o) {
    k<<<1, 1>>>(o);
  }
};
int main() {
  float *o; cudaMallocManaged(&o, 256 * sizeof *o); cudaMemset(o, 0, 256 * sizeof *o); cudaDeviceSynchronize();
  float h[4] = {1, 2, 3, 4}; cudaChannelFormatDesc cd = cudaCreateChannelDesc<float>(); cudaArray *arr; cudaMallocArray(&arr, &cd, 2, 2); cudaMemcpy2DToArray(arr, 0, 0, h, 8, 8, 2, cudaMemcpyHostToDevice);
  cudaBindTextureToArray(tex, arr); View v; v.smooth(); v.draw(o);
  bool pass = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess && (*o == 1.5f);
  puts(pass ? "PASS" : "FAIL"); return !pass;
}
