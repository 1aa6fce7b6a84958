// expect: fix cuda-host-call
// flags: -std=c++17
// Templates, their specialisations and explicit instantiations are annotated together, and the host still instantiates one with std::string.
#include <cstdio>
#include <limits>
#include <string>

template <class T> T join(const T &a, const T &b);
template <class T> T join(const T &a, const T &b) { return a + b; }

template <class T> int width(T) { return sizeof(T); }
template <> int width<bool>(bool) { return 0; }
template <> int width<char>(char) { return -1; }
template int width<short>(short);

template <class T> struct Box {
  T item;
  T get() const;
  template <class U> U as() const { return U(item); }
};
template <class T> T Box<T>::get() const { return item; }
template <> long Box<long>::get() const { return -item; }
template <class T> struct Box<T *> {
  T *item;
  T get() const { return *item; }
};

struct Fixed { int raw; };
namespace std {
template <> struct numeric_limits<Fixed> {
  static Fixed max() { return {127}; }
};
}

#define DEFINE_SHIFT(name, op) inline int name(int v) { return v op 1; }
DEFINE_SHIFT(doubled, <<)
DEFINE_SHIFT(halved, >>)

__global__ void compute(double *out, int x) {
  *out++ = join(x, 4);
  *out++ = width(x) + width(x > 0);
  *out++ = Box<int>{x}.get() + Box<long>{10}.get();
  *out++ = Box<int *>{&x}.get() + Box<float>{2.5f}.as<int>();
  *out++ = std::numeric_limits<Fixed>::max().raw;
  *out++ = doubled(x);
}

int main() {
  const double want[] = {7, 4, -7, 5, 127, 6};
  double *got;
  if (cudaMallocManaged(&got, sizeof want) != cudaSuccess) return 1;
  for (size_t i = 0; i < sizeof want / sizeof *want; ++i) got[i] = -777;
  compute<<<1, 1>>>(got, 3);
  bool ok = cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess;
  for (size_t i = 0; i < sizeof want / sizeof *want; ++i) ok = ok && got[i] == want[i];
  ok = ok && join(std::string("a"), std::string("b")) == "ab" && halved(4) == 2;
  puts(ok ? "PASS" : "FAIL");
  return ok ? 0 : 1;
}
