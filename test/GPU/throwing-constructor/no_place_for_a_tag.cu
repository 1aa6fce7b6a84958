// expect: fix cuda-throwing-constructor
// flags: -std=c++17
// Arrays, generic code, inherited constructors and field initialisers cannot pass a tag, so the constructors trap.
#include <cstdio>
#include <stdexcept>
#include <string>

struct Ticket {
  __host__ __device__ Ticket(int seat = 4) : seat(seat) {
    if (seat < 0) throw std::out_of_range("seat");
  }
  int seat;
};

struct Gate {
  Gate(int number) : number(number) {
    if (number < 0) throw std::out_of_range("gate");
  }
  int number;
};

struct SideGate : Gate {
  using Gate::Gate;
};

inline void allPositive(const int *values, int count) {
  for (int i = 0; i < count; ++i)
    if (values[i] <= 0) throw std::domain_error("value " + std::to_string(i));
}

struct Row {
  __host__ __device__ Row(const int *values, int count) : first(values[0]) { allPositive(values, count); }
  int first;
};

struct Booking {
  Ticket ticket{7};
};

template <class T> __device__ T make(int n) { return T(n); }

__global__ void kernel(int *out) {
  const int t = threadIdx.x;
  Ticket pair[2];
  const int values[2] = {1, t + 1};
  out[t] = pair[1].seat + make<Ticket>(t).seat + make<int>(t) + SideGate(t).number + Booking().ticket.seat + Row(values, 2).first;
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
    ok = out[t] == 3 * t + 12;
  ok = ok && throws<std::out_of_range>([] { Ticket(-1); });
  ok = ok && throws<std::out_of_range>([] { SideGate(-1); });
  ok = ok && throws<std::domain_error>([] { int zero = 0; Row(&zero, 1); });
  std::puts(ok ? "PASS" : "FAIL");
  return !ok;
}
