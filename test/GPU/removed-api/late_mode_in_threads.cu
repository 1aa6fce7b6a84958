// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// Several threads launch after a mode has changed.
#include <cstdio>
#include <thread>
#include <vector>
texture<float, 2> tex;
__global__ void k(float *o) { int i = threadIdx.x; o[i] = tex2D(tex, i + 1.f, .5f); }
void work(float *o) {
  cudaStream_t s; cudaStreamCreate(&s);
  k<<<1, 32, 0, s>>>(o);
  cudaStreamSynchronize(s); cudaStreamDestroy(s);
}
static int run() {
  float h[32], *o;
  for (int i = 0; i < 32; ++i) h[i] = i;
  cudaMallocManaged(&o, 8 * sizeof h);
  cudaChannelFormatDesc f = cudaCreateChannelDesc<float>();
  cudaArray *a; cudaMallocArray(&a, &f, 32, 1);
  cudaMemcpy2DToArray(a, 0, 0, h, sizeof h, sizeof h, 1, cudaMemcpyHostToDevice);
  cudaBindTextureToArray(tex, a);
  tex.filterMode = cudaFilterModeLinear;
  std::vector<std::thread> pool;
  for (int t = 0; t < 8; ++t) pool.emplace_back(work, o + 32 * t);
  for (auto &t : pool) t.join();
  for (int t = 0; t < 8; ++t) if (o[32 * t + 5] != 5.5f) return 1;
  return 0;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
