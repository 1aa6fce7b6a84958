// What nvcc accepts and Clang alone does not is analysed, and is no finding.
//
// DEFINE: %{flags} = -arch=sm_100 -rdc=true --extended-lambda -Xcompiler -fopenmp
// RUN: %nvcc %{flags} -w -c %s -o %t.o
// RUN: %cutidy %s -- %{flags} 2>&1 | FileCheck %s --implicit-check-not=skipped
// CHECK: 1 file analysed: 0 findings

#include <cuda_fp16.h>
#include <omp.h>

#if !defined(__NVCC__) || __CUDACC_VER_MAJOR__ < 12 || !defined(_OPENMP) ||    \
    !defined(__CUDACC_RDC__) || !defined(__CUDACC_EXTENDED_LAMBDA__) ||        \
    defined(__CUDACC_RELAXED_CONSTEXPR__) || __CUDA_ARCH_LIST__ != 1000 || !__CUDACC__
#error nvcc defines other macros
#endif

__managed__ int total;

// One annotated declaration is enough.
__host__ __device__ int declared(int);
int declared(int x) { return x; }
int defined(int);
__host__ __device__ int defined(int x) { return x; }
struct Counter {
  __device__ int next();
};
int Counter::next() { return atomicAdd(&total, 1); }
template <class T> __host__ __device__ int width(T) { return sizeof(T); }
template <> int width<bool>(bool) { return 1; }
template <class T> __global__ void child(T *) {}
template __global__ void child<int>(int *);
template int width<char>(char);

template <class T> class Private {
  template <class U> friend void child(U *);
};
template class Private<int>;

struct Zeroed {
  __device__ Zeroed() : value(0) {}
  int value;
};

__global__ void parent(int *data, float2 *pairs, unsigned __int128 *wide) {
  __shared__ Zeroed cells[4];
  register int lane;
  asm("mov.u32 %0, %laneid;" : "=r"(lane));
  asm volatile("st.u32 [%1], %0;" ::"r"(lane) "l"(data) : "memory");
  char narrowed[] = {lane};
  cells[0].value = declared(lane) + defined(narrowed[0]) + width(true);
  __stcg(data, __ldca(data) + Counter().next());
  __nv_atomic_fetch_add(data, 1, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  atomicExch(wide, wide[1]);
  *pairs = __fadd2_rn(pairs[1], pairs[2]);
#pragma unroll
  total = min(total, 4);
  child<<<1, 1>>>(data);
}

#define UNROLL #pragma unroll
__global__ void clear(half2 *pairs) {
  UNROLL
  for (int i = 0; i < 4; ++i)
    pairs[i] = {};
}

// These need no #include under nvcc.
int main() {
  srand(time(nullptr) + isdigit('1'));
  return min(1, 2u) + max(1.f, 2.) + min(sizeof(int), size_t(2)) + rsqrtf(4);
}
