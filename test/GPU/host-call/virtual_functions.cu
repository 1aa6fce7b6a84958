// expect: fix cuda-host-call
// flags: -std=c++17
// Objects that the kernel builds are used through an unannotated interface, whose overriders must all follow it.
#include <cstdio>

struct Shape {
  virtual ~Shape() = default;
  virtual int area() const = 0;
};
struct Square : Shape {
  explicit Square(int s) : side(s) {}
  int area() const override { return side * side; }
  int side;
};
struct Dot final : Shape {
  int area() const override;
};
int Dot::area() const { return 1; }
struct Unused : Shape {
  int area() const override { return -1; }
};

// Its destructor is reached only through one that the compiler defines.
struct Sized {
  virtual ~Sized() = default;
};
struct Unit : Sized {
  int size = 1;
};

__global__ void compute(double *out, int x) {
  Shape *shapes[] = {new Square(x), new Dot};
  *out++ = shapes[0]->area() + shapes[1]->area();
  for (Shape *shape : shapes) delete shape;
  Unit unit;
  *out++ = unit.size;
}

int main() {
  const double want[] = {10, 1};
  double *got;
  if (cudaMallocManaged(&got, sizeof want) != cudaSuccess) return 1;
  for (size_t i = 0; i < sizeof want / sizeof *want; ++i) got[i] = -777;
  compute<<<1, 1>>>(got, 3);
  bool ok = cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess;
  for (size_t i = 0; i < sizeof want / sizeof *want; ++i) ok = ok && got[i] == want[i];
  puts(ok ? "PASS" : "FAIL");
  return ok ? 0 : 1;
}
