// expect: fix cuda-removed-api
// flags: -std=c++17 --extended-lambda
// tex2Dgather on a float and on a normalised texture, also from a template.
#include <cstdio>
texture<float, 2> tf;
texture<uchar4, 2, cudaReadModeNormalizedFloat> tc;
template <class T> __global__ void k(T *o, T at) { float4 g = tex2Dgather(tf, at, at); o[0] = g.x + g.y + g.z + g.w; o[1] = tex2Dgather(tc, at, at, 1).x; }
int main() {
  float *o; cudaMallocManaged(&o, 256 * sizeof *o); cudaMemset(o, 0, 256 * sizeof *o);

  float h[4] = {1, 2, 3, 4}; uchar4 c[4]; for (auto &e : c) e = make_uchar4(0, 255, 0, 0);
  cudaArray *a, *b; cudaMallocArray(&a, &tf.channelDesc, 2, 2, cudaArrayTextureGather); cudaMallocArray(&b, &tc.channelDesc, 2, 2, cudaArrayTextureGather);
  cudaMemcpy2DToArray(a, 0, 0, h, 8, 8, 2, cudaMemcpyHostToDevice); cudaMemcpy2DToArray(b, 0, 0, c, 8, 8, 2, cudaMemcpyHostToDevice);
  cudaBindTextureToArray(tf, a); cudaBindTextureToArray(tc, b);
  k<<<1, 1>>>(o, 1.0f);
  bool pass = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess && (o[0] == 10 && o[1] == 1);
  puts(pass ? "PASS" : "FAIL"); return !pass;
}
