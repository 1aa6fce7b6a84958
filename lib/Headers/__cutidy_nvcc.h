//===- __cutidy_nvcc.h - What nvcc gives every CUDA file ------------------===//
//
// cutidy includes this ahead of each file, in place of Clang's CUDA wrapper. It
// adds what nvcc declares and Clang does not. The code is only ever parsed.
//
//===----------------------------------------------------------------------===//

// An editor may lend a CUDA file's command to a C++ file.
#if !defined(__CUTIDY_NVCC_H) && defined(__CUDA__)
#define __CUTIDY_NVCC_H
#pragma clang system_header

#define __CUTIDY_IN_CLANG_WRAPPER
#include <__clang_cuda_runtime_wrapper.h>
#undef __CUTIDY_IN_CLANG_WRAPPER

// Clang leaves it empty, which breaks `#if __CUDACC__`.
#undef __CUDACC__
#define __CUDACC__ 1

#include <ctype.h>
#include <math.h>
#include <time.h>
#ifdef __CUDA_ARCH__
#include <assert.h>
#include <new>
#include <stdio.h>
#endif
#ifdef __CUDACC_EXTENDED_LAMBDA__
#include <functional>
#endif

// Clang has the attribute only for HIP.
#undef __managed__
#define __managed__ __attribute__((device, annotate("managed")))

#ifdef __CUTIDY_NVCC__
// The toolkit's libraries must see Clang, and they look only once. Before
// CUDA 12.4 they look in too many places.
#if __has_include(<cuda/std/__cccl/compiler.h>)
#include <cuda/std/__cccl/compiler.h>
#include <nv/target>
#define __NVCC__ 1
#endif
#define __CUDACC_VER_BUILD__ 0
#endif

#if __cplusplus >= 201103L
#include "__cutidy_builtins.h"
#endif

#endif // __CUTIDY_NVCC_H
