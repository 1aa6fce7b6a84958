//===- __cutidy_builtins.h - Functions that nvcc has and Clang lacks ------===//
//
// These are templates so that, in overload resolution, they yield both to
// Clang's own device functions and to a project's functions of the same name.
//
//===----------------------------------------------------------------------===//

#ifndef __CUTIDY_BUILTINS_H
#define __CUTIDY_BUILTINS_H
#pragma clang system_header

// Clang has min and max only on the device.
#define __CUTIDY_MIN_MAX(Min, Max, Result, Left, Right)                        \
  template <int = 0> __host__ __device__ Result Min(Left __a, Right __b) {     \
    return (Result)__a < (Result)__b ? __a : __b;                              \
  }                                                                            \
  template <int = 0> __host__ __device__ Result Max(Left __a, Right __b) {     \
    return (Result)__a < (Result)__b ? __b : __a;                              \
  }
#define __CUTIDY_MIN_MAX_OF_PAIR(Narrow, Wide)                                 \
  __CUTIDY_MIN_MAX(min, max, Narrow, Narrow, Narrow)                           \
  __CUTIDY_MIN_MAX(min, max, Wide, Narrow, Wide)                               \
  __CUTIDY_MIN_MAX(min, max, Wide, Wide, Narrow)                               \
  __CUTIDY_MIN_MAX(min, max, Wide, Wide, Wide)

__CUTIDY_MIN_MAX_OF_PAIR(int, unsigned)
__CUTIDY_MIN_MAX_OF_PAIR(long, unsigned long)
__CUTIDY_MIN_MAX_OF_PAIR(long long, unsigned long long)
__CUTIDY_MIN_MAX_OF_PAIR(float, double)
__CUTIDY_MIN_MAX(umin, umax, unsigned, unsigned, unsigned)
__CUTIDY_MIN_MAX(llmin, llmax, long long, long long, long long)
__CUTIDY_MIN_MAX(ullmin, ullmax, unsigned long long, unsigned long long,
                 unsigned long long)

#undef __CUTIDY_MIN_MAX_OF_PAIR
#undef __CUTIDY_MIN_MAX

// Likewise the overload of sincos for float.
template <int = 0> __host__ __device__ void sincos(float, float *, float *);

// Loads and stores with cache hints.
template <class _T> struct __cutidy_identity {
  typedef _T type;
};
#define __CUTIDY_LOAD(Name)                                                    \
  template <class _T> __device__ _T Name(const _T *__p) { return *__p; }
#define __CUTIDY_STORE(Name)                                                   \
  template <class _T>                                                          \
  __device__ void Name(_T *__p, typename __cutidy_identity<_T>::type __v) {    \
    *__p = __v;                                                                \
  }

__CUTIDY_LOAD(__ldca)
__CUTIDY_LOAD(__ldcg)
__CUTIDY_LOAD(__ldcs)
__CUTIDY_LOAD(__ldcv)
__CUTIDY_LOAD(__ldlu)
__CUTIDY_STORE(__stcg)
__CUTIDY_STORE(__stcs)
__CUTIDY_STORE(__stwb)
__CUTIDY_STORE(__stwt)

#undef __CUTIDY_STORE
#undef __CUTIDY_LOAD

#ifdef __CUDA_ARCH__
// A macro that traps on the device side is also expanded in host functions,
// which nvcc does not check there.
template <int = 0> __host__ __device__ __attribute__((noreturn)) void __trap();
#endif

template <int = 0> __device__ void *__nv_aligned_device_malloc(size_t, size_t);

// 128-bit atomics.
#define __CUTIDY_WIDE_ATOMICS(Scope)                                           \
  template <class _T, int = 1 / (sizeof(_T) == 16)>                            \
  __device__ _T atomicExch##Scope(_T *, _T);                                   \
  template <class _T, int = 1 / (sizeof(_T) == 16)>                            \
  __device__ _T atomicCAS##Scope(_T *, _T, _T);

__CUTIDY_WIDE_ATOMICS()
__CUTIDY_WIDE_ATOMICS(_block)
__CUTIDY_WIDE_ATOMICS(_system)

#undef __CUTIDY_WIDE_ATOMICS

// Arithmetic on pairs of floats.
#define __CUTIDY_PAIR_ARITHMETIC(Rounding)                                     \
  template <int = 0> __device__ float2 __fadd2_##Rounding(float2, float2);     \
  template <int = 0> __device__ float2 __fmul2_##Rounding(float2, float2);     \
  template <int = 0>                                                           \
  __device__ float2 __ffma2_##Rounding(float2, float2, float2);

__CUTIDY_PAIR_ARITHMETIC(rd)
__CUTIDY_PAIR_ARITHMETIC(rn)
__CUTIDY_PAIR_ARITHMETIC(ru)
__CUTIDY_PAIR_ARITHMETIC(rz)

#undef __CUTIDY_PAIR_ARITHMETIC

// Atomics with a memory order and a scope.
enum __cutidy_memory_order {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};
enum __cutidy_thread_scope {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};
#define __CUTIDY_ATOMIC(Result, Name)                                          \
  template <class _T, class... _Rest>                                          \
  __device__ Result __nv_atomic_##Name(_T *, _Rest...);
#define __CUTIDY_ATOMIC_UPDATE(Name)                                           \
  __CUTIDY_ATOMIC(void, Name) __CUTIDY_ATOMIC(_T, fetch_##Name)

__CUTIDY_ATOMIC(bool, compare_exchange)
__CUTIDY_ATOMIC(bool, compare_exchange_n)
__CUTIDY_ATOMIC(void, exchange)
__CUTIDY_ATOMIC(_T, exchange_n)
__CUTIDY_ATOMIC(void, load)
__CUTIDY_ATOMIC(_T, load_n)
__CUTIDY_ATOMIC(void, store)
__CUTIDY_ATOMIC(void, store_n)
__CUTIDY_ATOMIC_UPDATE(add)
__CUTIDY_ATOMIC_UPDATE(and)
__CUTIDY_ATOMIC_UPDATE(max)
__CUTIDY_ATOMIC_UPDATE(min)
__CUTIDY_ATOMIC_UPDATE(or)
__CUTIDY_ATOMIC_UPDATE(sub)
__CUTIDY_ATOMIC_UPDATE(xor)
template <int = 0> __device__ void __nv_atomic_thread_fence(int, int = 0);

#undef __CUTIDY_ATOMIC_UPDATE
#undef __CUTIDY_ATOMIC

// A lambda's type is the same on both sides in Clang, so none is special.
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false

#endif // __CUTIDY_BUILTINS_H
