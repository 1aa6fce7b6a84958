// RUN: %check_cutidy %s %t --unfixed -- -std=c++20
// Each of these stands in the way of a fix, and the note says how.

#include <cstdlib>
#include <valarray>
#include <vector>

template <class T> __device__ void pointerElements(T *out) {
  T **rows = new T *[2];
  // CHECK: :[[@LINE-1]]:14: warning:
  // CHECK: note: no fix: the type of the elements cannot be written here
  rows[0] = out;
  *rows[0] = 1;
  delete[] rows;
}
__global__ void usePointerElements(int *out) { pointerElements(out); }

__global__ void sharedDeclaration(int *out) {
  int first = *out, *p = new int[2]{first, 1};
  // CHECK: :[[@LINE-1]]:26: warning:
  // CHECK: note: no fix: declare 'p' on its own first
  *out = p[*out];
  delete[] p;
}

__global__ void inParentheses(int *out) {
  int *p = new int[2](1, 2);
  // CHECK: :[[@LINE-1]]:12: warning:
  // CHECK: note: no fix: write the values in braces
  *out = p[*out];
  delete[] p;
}

__global__ void releasedInExpression(int *out) {
  int *p = new int[2]();
  // CHECK: :[[@LINE-1]]:12: warning:
  // CHECK: note: no fix: the block is released inside a larger expression
  *out = p[*out], delete[] p;
}

template <class T> __device__ void bytes(T *out) {
  T *p = (T *)malloc(16);
  // CHECK: :[[@LINE-1]]:10: warning:
  // CHECK: note: no fix: no one edit is right for every instantiation or expansion of this code
  p[0] = 1;
  *out = p[0];
  free(p);
}
__global__ void useBytes(int *a, double *b) {
  bytes(a);
  bytes(b);
}

__global__ void iteratorMember(int *out) {
  std::vector<int> v{1, 2};
  // CHECK: :[[@LINE-1]]:20: warning:
  // CHECK: note: no fix: '__gnu_cxx::__normal_iterator::base' is not a member of a plain pointer
  *out = *v.begin().base();
}

__global__ void reserveWithEffect(int *out) {
  std::vector<int> v{1, 2};
  // CHECK: :[[@LINE-1]]:20: warning:
  // CHECK: note: no fix: remove this call of 'reserve'
  v.reserve(++*out);
  *out = v[0];
}

__global__ void changedIterator(int *out) {
  std::vector<int> v{1, 2};
  // CHECK: :[[@LINE-1]]:20: warning:
  // CHECK: note: no fix: a pointer that is returned cannot be changed in place
  *out = *--v.end();
}

struct Own {
  __device__ void reserve(int) {}
};
template <class C> __device__ void prepare(C &c) { c.reserve(2); }
__global__ void sharedHelper(int *out) {
  std::vector<int> v{1, 2};
  // CHECK: :[[@LINE-1]]:20: warning:
  // CHECK: note: no fix: 'prepare' would have to change, and it also serves other containers
  Own own;
  prepare(v);
  prepare(own);
  *out = v[0];
}

template <class T> __device__ T deduced(T x) {
  std::vector v{x, x};
  // CHECK: :[[@LINE-1]]:15: warning:
  // CHECK: note: no fix: the type of the elements depends on a template argument
  return v[0];
}
__global__ void useDeduced(int *a, float *b) { *a = deduced(*a) + deduced(*b); }

__global__ void temporaryOperand(int *out) {
  std::valarray<int> a = {1, 2};
  // CHECK: :[[@LINE-1]]:26: warning:
  // CHECK: note: no fix: put this array in a variable first
  a = a + std::valarray<int>{3, 4};
  *out = a[0];
}

__global__ void narrowElements(int *out) {
  std::valarray<short> a = {1, 2};
  // CHECK: :[[@LINE-1]]:28: warning:
  // CHECK: note: no fix: write this arithmetic as a loop
  a = a * a / a;
  *out = a[0];
}

__global__ void operandWithEffect(int *out) {
  std::valarray<int> a = {1, 2};
  // CHECK: :[[@LINE-1]]:26: warning:
  // CHECK: note: no fix: put this value in a variable first
  a = a * ++*out;
  *out = a[0];
}

__global__ void assignmentAsValue(int *out) {
  std::valarray<int> a = {1, 2};
  // CHECK: :[[@LINE-1]]:26: warning:
  // CHECK: note: no fix: make this assignment a statement
  *out = 1, a += a;
  *out = a[0];
}

__global__ void differentSizes(int *out) {
  std::valarray<int> a(1, 2);
  // CHECK: :[[@LINE-1]]:22: warning:
  // CHECK: note: no fix: the arrays differ in size
  a = std::valarray<int>(2, 3);
  *out = a[0];
}

__global__ void staticContainer(int *out) {
  static std::vector<int> v{*out, 2};
  // CHECK: :[[@LINE-1]]:27: warning:
  // CHECK: note: no fix: a static variable in device code needs a constant initialiser
  // CHECK: :[[@LINE-3]]:27: warning:
  // CHECK: note: no fix: the device runs no such initialiser
  *out = v[0];
}

#define ZEROS(n) std::vector<int> zeros(n)
__global__ void sizeInMacro(int *out) {
  ZEROS(3);
  // CHECK: :[[@LINE-1]]:3: warning:
  // CHECK: note: no fix: the size is an argument of a macro
  *out = zeros[*out];
}

struct Valued {
  __device__ Valued(int v) : v(v) {}
  int v;
};
__global__ void noDefault(int *out) {
  std::vector<Valued> v(3, Valued(*out));
  // CHECK: :[[@LINE-1]]:23: warning:
  // CHECK: note: no fix: the elements have no default constructor
  *out = v[1].v;
}

struct Initialised {
  __device__ Initialised(int x) : v(std::vector<int>(300, x)[1]) {}
  // CHECK: :[[@LINE-1]]:37: warning:
  // CHECK: note: no fix: nvcc mishandles a lambda in the initialisers of a device constructor
  int v;
};
__global__ void inInitialiser(int *out) { *out = Initialised(*out).v; }

#define FILLED std::vector<int> filled(200, *out)
__global__ void fillInMacro(int *out) {
  FILLED;
  // CHECK: :[[@LINE-1]]:3: warning:
  // CHECK: note: no fix: the container is made in a macro
  *out = filled[1];
}

__global__ void startWithEffect(int *out) {
  std::valarray<int> a(out++, 2);
  // CHECK: :[[@LINE-1]]:22: warning:
  // CHECK: note: no fix: the start of the range has a side effect
  *out = a[0];
}

__global__ void newRows(int *out) {
  std::vector<std::vector<int>> rows;
  // CHECK: :[[@LINE-1]]:33: warning:
  // CHECK: note: no fix: the size of the new rows is not known
  rows.emplace_back(2);
  *out = rows[0][0];
}
