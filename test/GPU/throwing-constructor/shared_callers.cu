// expect: fix cuda-throwing-constructor
// flags: -std=c++17
// Host-device functions build the object in statements, heads and initialisers; the host must still throw through them.
#include <cstdio>
#include <stdexcept>
#include <string>

struct Even {
  __host__ __device__ Even(int n) : n(n) {
    if (n % 2 != 0) throw std::invalid_argument("odd");
  }
  int n;
};

struct Small {
  __host__ __device__ explicit Small(int n = 1) : n(n) {
    if (n > 1000) throw std::range_error("large");
  }
  int n;
};

__host__ __device__ inline int half(int n) { return Even(n).n / 2; }

__host__ __device__ int both(int n) {
  int sum = Even{n}.n + Small(n).n; // two classes in one statement
  if (Even(n + 2).n > 0) {
    Small one;
    sum += one.n;
  }
  return sum;
}

template <class T> __host__ __device__ Even twice(T n) { return 2 * n; }

__host__ __device__ int hostOnlySoFar(int n) { return Small(n).n; }

__global__ void kernel(int *out) {
  const int t = threadIdx.x;
  const auto viaLambda = [](int n) { return static_cast<Even>(n).n; };
  out[t] = half(2 * t) + both(2 * t) + twice(t).n + viaLambda(2);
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
    ok = out[t] == 7 * t + 3;
  ok = ok && throws<std::invalid_argument>([] { half(1); });
  ok = ok && throws<std::range_error>([] { both(2000); });
  ok = ok && throws<std::range_error>([] { hostOnlySoFar(2000); });
  std::puts(ok ? "PASS" : "FAIL");
  return !ok;
}
