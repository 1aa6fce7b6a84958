//===- cuda.h - For a project that has a cuda.h of its own ----------------===//
//
// Clang's CUDA wrapper includes "cuda.h" for only two names, and would find
// the project's.
//
//===----------------------------------------------------------------------===//

#ifdef __CUTIDY_IN_CLANG_WRAPPER
#define CUDA_VERSION (__CUDACC_VER_MAJOR__ * 1000 + __CUDACC_VER_MINOR__ * 10)
typedef unsigned cuuint32_t;
#else
#include_next "cuda.h"
#endif
