// The toolkit's libraries are read whole, in the branches that nvcc takes.
//
// RUN: %cutidy --no-shortcuts %s -- -arch=sm_90 --extended-lambda 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=skipped
// CHECK: 1 file analysed: 0 findings

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cub/block/block_reduce.cuh>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/std/complex>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mma.h>
#include <thrust/device_vector.h>
#include <thrust/transform.h>

#if defined(__clang__) || defined(__CUDA__) || defined(THREAD_NUM)
#error nvcc does not define these
#endif

__global__ void tile(float *out) {
  using namespace nvcuda::wmma;
  fragment<accumulator, 16, 16, 16, float> sums;
  load_matrix_sync(sums, out, 16, mem_row_major);
}

__global__ void sum(float *out, cudaTextureObject_t texture) {
  __shared__ cub::BlockReduce<float, 64>::TempStorage scratch;
  const float value = tex2D<float>(texture, threadIdx.x, 0);
  *out = cub::BlockReduce<float, 64>(scratch).Sum(value);
  cooperative_groups::this_thread_block().sync();
}

template <class F> constexpr int kindOf(F) {
  return __nv_is_extended_device_lambda_closure_type(F) +
         2 * __nv_is_extended_host_device_lambda_closure_type(F) +
         4 * __nv_is_extended_device_lambda_with_preserved_return_type(F);
}

void twice(thrust::device_vector<float> &v) {
  auto plain = [](float x) { return x; };
  auto device = [] __device__(float x) { return x; };
  auto both = [] __host__ __device__(float x) { return 2 * x; };
  auto typed = [] __device__(float x) -> float { return x; };
  static_assert(kindOf(plain) == 0 && kindOf(device) == 1);
  static_assert(kindOf(both) == 2 && kindOf(typed) == 5);
  thrust::transform(v.begin(), v.end(), v.begin(), both);
}
