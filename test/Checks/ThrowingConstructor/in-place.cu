// RUN: %check_cutidy %s %t -- -std=c++17

// Where a call cannot pass a tag, the constructor traps and no call changes.

#define HD __host__ __device__

struct Generic {
  Generic(int n) : n(n) {
    // CHECK: :[[@LINE-1]]:3: warning: constructor of 'Generic' may throw
    // CHECK: note: the fix traps, and adds no constructor: this template builds other types as well
    if (n < 0)
      throw 1;
  }
  int n;
};

struct Element {
  HD Element(int n = 1) : n(n) {
    // CHECK: :[[@LINE-1]]:6: warning: constructor of 'Element' may throw
    if (n < 0)
      throw 2;
  }
  int n;
};

template <class T> struct Guided {
  template <class U> HD Guided(U *p) : n(*p) {
    // CHECK: :[[@LINE-1]]:25: warning: constructor of 'Guided' may throw
    if (n < 0)
      throw 3;
  }
  T n;
};
template <class U> HD Guided(U *) -> Guided<U>;

struct Greedy {
  template <class... Any> HD Greedy(Any...) : n(0) {}
  HD Greedy(long n) : n(n) {
    // CHECK: :[[@LINE-1]]:6: warning: constructor of 'Greedy' may throw
    if (n < 0)
      throw 4;
  }
  long n;
};

template <class T> __device__ T make(int n) { return T(n); }

__global__ void kernel(int *out) {
  Element elements[2];
  Guided guided(out);
  *out = make<Generic>(*out).n + elements[1].n + guided.n + Greedy(long(*out)).n;
}
