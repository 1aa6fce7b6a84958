// expect: fix cuda-host-call
// flags: -std=c++17
// Constructors, a destructor, operators, a conversion, a friend and static members are declared in one place and defined in another.
#include <cstdio>

struct Base {
  explicit Base(int v) : value(v) {}
  int value;
};

class Money : public Base {
public:
  using Base::Base;
  Money();
  ~Money() { if (log) *log = value; }
  Money &operator+=(const Money &other);
  [[nodiscard]] static inline int scale() noexcept { return 100; }
  operator double() const { return double(value) / scale(); }
  friend bool operator<(const Money &a, const Money &b) { return a.value < b.value; }
  friend Money twice(Money m);
  int *log = nullptr;
};

Money::Money() : Base(25) {}
Money &Money::operator+=(const Money &other) { value += other.value; return *this; }
Money twice(Money m) { return m += m; }

struct Wallet { Money cash; };

struct Range {
  struct Cursor {
    int at;
    int operator*() const { return at; }
    Cursor &operator++() { ++at; return *this; }
    bool operator!=(Cursor other) const { return at != other.at; }
  };
  int n;
  Cursor begin() const { return {0}; }
  Cursor end() const { return {n}; }
};

__global__ void compute(double *out, int x) {
  int last = 0, sum = 0;
  { Money m(x); m.log = &last; }
  *out++ = last;
  Wallet wallet;
  *out++ = twice(wallet.cash);
  *out++ = Money(x) < wallet.cash;
  for (int i : Range{x + 2}) sum += i;
  *out++ = sum;
}

int main() {
  const double want[] = {3, 0.5, 1, 10};
  double *got;
  if (cudaMallocManaged(&got, sizeof want) != cudaSuccess) return 1;
  for (size_t i = 0; i < sizeof want / sizeof *want; ++i) got[i] = -777;
  compute<<<1, 1>>>(got, 3);
  bool ok = cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess;
  for (size_t i = 0; i < sizeof want / sizeof *want; ++i) ok = ok && got[i] == want[i];
  puts(ok ? "PASS" : "FAIL");
  return ok ? 0 : 1;
}
