// On its device pass, nvcc looks up no name in a template that is not used.
//
// RUN: not %cutidy --config={} %s | FileCheck %s
// RUN: %nvcc -c %s -o %t.o

#ifdef __CUDA_ARCH__
template <class T> __device__ T unused(T x) { return x + mistyped; }
#endif

template <int N> __global__ void kernel() {}
template <int N> void launch() { kernel<N><<<1, N>>>(); }
// CHECK: :[[@LINE-1]]:{{.*}} block of 2048 threads

void run() { launch<2048>(); }
