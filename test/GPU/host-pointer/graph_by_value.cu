// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A copy would keep the value from the time of capture.
#include <cstdio>

struct Params { float dt; };
__global__ void step(const Params &p, float *o) { *o += p.dt; }
static int run() {
  cudaStream_t s;
  cudaStreamCreate(&s);
  cudaGraph_t g;
  cudaGraphExec_t x;
  float *o;
  cudaMallocManaged(&o, 4);
  *o = 0;
  Params p = {0};
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  step<<<1, 1, 0, s>>>(p, o);
  cudaStreamEndCapture(s, &g);
  cudaGraphInstantiate(&x, g, 0);
  for (int i = 1; i <= 3; ++i) {
    p.dt = i;
    cudaGraphLaunch(x, s);
    cudaStreamSynchronize(s);
  }
  return *o != 6;
}

int main() {
  const int status = run();
  puts(status ? "FAIL" : "PASS");
  return status;
}
