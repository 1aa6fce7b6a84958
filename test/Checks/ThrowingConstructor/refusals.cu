// RUN: %check_cutidy %s %t -- -std=c++17
// Where the tag cannot be passed, the constructor traps.

#include <stdexcept>

#define CLASS(Name)                                                                                \
  struct Name {                                                                                    \
    __host__ __device__ Name(int v) : v(v) {                                                       \
      if (v < 0)                                                                                   \
        throw 1;                                                                                   \
    }                                                                                              \
    int v;                                                                                         \
  }
CLASS(FromMacro);
// CHECK: :[[@LINE-1]]:7: warning:
__global__ void fromMacro(int *out) { *out = FromMacro(*out).v; }

struct Braced {
  __host__ __device__ Braced(int v) : v(v) {
  // CHECK: :[[@LINE-1]]:23: warning:
    if (v < 0)
      throw 1;
  }
  int v;
};
#define SAME(x) x
__global__ void inArgument(int *out) { *out = SAME(Braced{*out}.v); }

class Outer {
  struct Hidden {
    __host__ __device__ Hidden(int v) : v(v) {
    // CHECK: :[[@LINE-1]]:25: warning:
      if (v < 0)
        throw 1;
    }
    int v;
  };

public:
  static __device__ int take(Hidden h) { return h.v; }
};
__global__ void hiddenType(int *out) { *out = Outer::take(*out); }

struct Defaulted {
  __host__ __device__ Defaulted(int v = 1) : v(v) {
  // CHECK: :[[@LINE-1]]:23: warning:
    if (v < 0)
      throw 1;
  }
  int v;
};
struct Holder {
  int first;
  Defaulted second;
};
__global__ void leftOut(int *out) { *out = Holder{1}.second.v; }

struct Made {
  __host__ __device__ Made(int v = 1) : v(v) {
  // CHECK: :[[@LINE-1]]:23: warning:
    if (v < 0)
      throw 1;
  }
  int v;
};
struct Derived : Made {
  __device__ Derived() {}
};
__global__ void byDefault(int *out) { *out = Derived().v; }

struct Counting {
  __host__ __device__ Counting(int v) {
  // CHECK: :[[@LINE-1]]:23: warning:
    static int made;
    if (v < 0)
      throw 1;
    id = ++made;
  }
  int id;
};
__global__ void counting(int *out) { *out = Counting(*out).id; }

__device__ int onlyOnDevice() { return 1; }
struct Sided {
  __host__ __device__ Sided(int v) {
  // CHECK: :[[@LINE-1]]:23: warning:
    if (v < 0)
      throw 1;
#ifdef __CUDA_ARCH__
    id = onlyOnDevice();
#endif
  }
  int id;
};
__global__ void sided(int *out) { *out = Sided(*out).id; }

struct Friendly {
  __host__ __device__ Friendly(int v) : v(v) {
  // CHECK: :[[@LINE-1]]:23: warning:
    if (v < 0)
      throw 1;
  }
  int v;
};
struct Secret {
  friend __host__ __device__ Friendly::Friendly(int);
};
__global__ void friendly(int *out) { *out = Friendly(*out).v; }

struct Split {
  __host__ __device__ Split(int v) : v(v) {
  // CHECK: :[[@LINE-1]]:23: warning:
    if (v < 0)
      throw 1;
  }
  int v;
};
#define RETURN(x) return x;
__host__ __device__ int both(int v){RETURN(Split(v).v)} __global__ void split(int *out) {
  *out = both(*out);
}

struct Bracketed {
  __host__ __device__ Bracketed(int v) : v(v) {
  // CHECK: :[[@LINE-1]]:23: warning:
    if (v < 0)
      throw 1;
  }
  int v;
};
#define WITH(x) (x)
__global__ void bracketed(int *out) {
  Bracketed b WITH(*out);
  *out = b.v;
}

struct Tagged {
  struct Unchecked {};
  __host__ __device__ Tagged(Unchecked, int v) : v(v) {
  // CHECK: :[[@LINE-1]]:23: warning:
    if (v < 0)
      throw 1;
  }
  int v;
};
__global__ void tagged(int *out) { *out = Tagged(Tagged::Unchecked{}, *out).v; }

inline void check(int v) {
  if (v < 0)
    throw 1;
}
inline void check(float v) {
  if (v > 1)
    throw 1;
}
template <class T> struct Checked {
  __host__ __device__ Checked(T v) : v(v) { check(v); }
  // CHECK: :[[@LINE-1]]:23: warning:
  T v;
};
__global__ void checked(int *out) { *out = Checked<int>(*out).v + Checked<float>(*out).v; }

struct Strict {
  static void check(int v) {
    if (v < 0)
      throw 1;
  }
};
template <class Policy> struct ByPolicy {
  __host__ __device__ ByPolicy(int v) : v(v) { Policy::check(v); }
  // CHECK: :[[@LINE-1]]:23: warning:
  int v;
};
__global__ void byPolicy(int *out) { *out = ByPolicy<Strict>(*out).v; }

struct Inner {
  __host__ __device__ Inner(int v) : v(v) {
  // CHECK: :[[@LINE-1]]:23: warning:
    if (v < 0)
      throw 1;
  }
  int v;
};
struct Wrapper {
  __host__ __device__ Wrapper(Inner i) : v(i.v) {
  // CHECK: :[[@LINE-1]]:23: warning:
    if (v > 9)
      throw 1;
  }
  int v;
};
__global__ void nestedConversions(int *out) { *out = static_cast<Wrapper>(*out).v; }

template <class T> struct Scope {
  struct Unchecked {};
  struct Member {
    __host__ __device__ Member(T v) : v(v) {
    // CHECK: :[[@LINE-1]]:25: warning:
      if (v < 0)
        throw 1;
    }
    __host__ __device__ Member(Unchecked, T v) : v(v) {}
    T v;
  };
};
__global__ void scoped(int *out) { *out = Scope<int>::Member(*out).v; }
