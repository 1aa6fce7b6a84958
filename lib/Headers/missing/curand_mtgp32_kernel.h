//===- curand_mtgp32_kernel.h - For a toolkit without cuRAND --------------===//
//
// Clang's CUDA wrapper includes this header, but uses nothing from it.
//
//===----------------------------------------------------------------------===//
