// expect: fix cuda-host-call
// flags: -std=c++17
// The host fills a vector of std::complex and copies it to a kernel that takes moduli and exponentials.
#include <complex>
#include <cstdio>
#include <vector>

std::complex<double> rotate(std::complex<double> z) { return z * std::complex<double>(0, 1); }

__global__ void transform(std::complex<double> *z) {
  std::complex<double> &own = z[threadIdx.x];
  own = rotate(own) + std::abs(own) * std::exp(std::complex<double>());
}

int main() {
  std::vector<std::complex<double>> z = {{3, 4}, {0, -2}};
  const size_t bytes = z.size() * sizeof(std::complex<double>);
  std::complex<double> *d_z;
  if (cudaMalloc(&d_z, bytes) || cudaMemcpy(d_z, z.data(), bytes, cudaMemcpyHostToDevice)) return 1;
  transform<<<1, 2>>>(d_z);
  bool ok = cudaMemcpy(z.data(), d_z, bytes, cudaMemcpyDeviceToHost) == cudaSuccess;
  ok = ok && std::abs(z[0] - std::complex<double>(1, 3)) < 1e-12 && std::abs(z[1] - 4.0) < 1e-12;
  puts(ok ? "PASS" : "FAIL");
  return ok ? 0 : 1;
}
