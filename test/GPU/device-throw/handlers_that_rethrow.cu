// expect: fix cuda-device-throw
// flags: -std=c++17
// Handlers that only translate or rethrow stay with the host.
#include <cstdio>
#include <stdexcept>
#include <string>

__host__ __device__ int inverse(int n) {
  if (n == 0) throw std::domain_error("zero");
  return 1000 / n;
}

__host__ __device__ int rate(int n) {
  try {
    return inverse(n);
  } catch (const std::domain_error &e) {
    throw std::runtime_error(std::string("rate: ") + e.what());
  } catch (...) {
    throw;
  }
}

__global__ void kernel(int *out) {
  const int t = threadIdx.x;
  out[t] = rate(t + 1);
}

template <class Error, class Action> bool throws(Action action) {
  try {
    action();
  } catch (const Error &) {
    return true;
  }
  return false;
}

int main() {
  int *out = nullptr;
  bool ok = cudaMallocManaged(&out, 32 * sizeof(int)) == cudaSuccess;
  if (ok) {
    kernel<<<1, 32>>>(out);
    ok = cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess;
  }
  for (int t = 0; ok && t < 32; ++t)
    ok = out[t] == 1000 / (t + 1);
  ok = ok && throws<std::runtime_error>([] { rate(0); });
  std::puts(ok ? "PASS" : "FAIL");
  return !ok;
}
