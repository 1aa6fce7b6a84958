// expect: warn cuda-cross-kernel-wait
// flags: -std=c++17
// The writer answers a request that the waiter makes, so neither can go first.
#include <cstdio>

struct Call { int request, reply, late; };

__global__ void client(volatile Call* call) {
  call->request = 20;
  __threadfence();
  const long long start = clock64();
  while (call->reply == 0)
    if (clock64() - start > 1000000000LL) { call->late = 1; return; }
}
__global__ void server(volatile Call* call) { call->reply = call->request + 1; }

int main() {
  Call state = {}, *call;
  cudaMalloc(&call, sizeof state);
  cudaMemcpy(call, &state, sizeof state, cudaMemcpyHostToDevice);
  client<<<1, 1>>>(call);
  server<<<1, 1>>>(call);
  cudaMemcpy(&state, call, sizeof state, cudaMemcpyDeviceToHost);
  const bool ok = state.reply == 21 && !state.late;
  std::puts(ok ? "PASS" : "FAIL");
  return !ok;
}
