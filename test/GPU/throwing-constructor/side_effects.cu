// expect: fix cuda-throwing-constructor
// flags: -std=c++17 -DNDEBUG
// Conditions that consume input or count must still be evaluated in a release build.
#include <cstdio>
#include <stdexcept>
#include <string>

#define EXPECT(cond) do { if (!(cond)) throw std::runtime_error(#cond); } while (0)

inline void require(bool holds, const std::string &what) {
  if (!holds) throw std::runtime_error("expected " + what);
}

struct Reader {
  int at;
  __host__ __device__ int next() { return at++; }
};

struct Record {
  __host__ __device__ Record(Reader &in, const char *name) : first(in.next() < 0 ? throw std::runtime_error(name) : 5) {
    if (in.next() < 0) throw std::runtime_error("negative");
    EXPECT(in.next() >= 0);
    require(in.next() >= 0, "a fourth value");
    const int limit = 1 << 20;
    if (in.at > limit) throw std::runtime_error("too far");
    last = in.next();
  }
  int first, last;
};

__global__ void kernel(int *out) {
  const int t = threadIdx.x;
  Reader in{t};
  const Record record(in, "record");
  out[t] = record.first + record.last;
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
    ok = out[t] == t + 9;
  ok = ok && throws<std::runtime_error>([] { Reader in{-9}; Record(in, "r"); });
  std::puts(ok ? "PASS" : "FAIL");
  return !ok;
}
