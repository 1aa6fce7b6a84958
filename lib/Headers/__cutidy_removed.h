//===- __cutidy_removed.h - What the toolkit used to declare --------------===//
//
// The table of cuda-removed-api. Each row declares an old name, so that code
// which uses it can be parsed, and says what has become of it. The rows come
// from comparing the headers of CUDA 11.8, 12.6, 13.0 and 13.5.
//
// No lookup finds them by itself: lib/Parse/RemovedNames.cpp offers a row where
// the code asks for it. Platform/RemovedApi.h explains the columns.
//
//===----------------------------------------------------------------------===//

// clang-format off
namespace std { struct random_access_iterator_tag; }
struct CUctx_st;

namespace __cutidy_removed {

//===----------------------------------------------------------------------===//
// Renamed functions
//===----------------------------------------------------------------------===//

__CUTIDY_ROW(13.0, Replaced, "cudaDeviceSynchronize") cudaError_t cudaThreadSynchronize();
__CUTIDY_ROW(13.0, Replaced, "cudaDeviceReset") cudaError_t cudaThreadExit();
__CUTIDY_ROW(13.0, Replaced, "cudaDeviceSetLimit") cudaError_t cudaThreadSetLimit(cudaLimit, size_t);
__CUTIDY_ROW(13.0, Replaced, "cudaDeviceGetLimit") cudaError_t cudaThreadGetLimit(size_t *, cudaLimit);
__CUTIDY_ROW(13.0, Replaced, "cudaDeviceSetCacheConfig") cudaError_t cudaThreadSetCacheConfig(cudaFuncCache);
__CUTIDY_ROW(13.0, Replaced, "cudaDeviceGetCacheConfig") cudaError_t cudaThreadGetCacheConfig(cudaFuncCache *);
__CUTIDY_ROW(12.0, Replaced, "__mul24") __device__ int mul24(int, int);
__CUTIDY_ROW(12.0, Replaced, "__umul24") __device__ unsigned umul24(unsigned, unsigned);
__CUTIDY_ROW(12.0, Replaced, "__saturatef") __device__ float saturate(float);
__CUTIDY_ROW(12.0, Replaced, "__int_as_float") __device__ float int_as_float(int);
__CUTIDY_ROW(12.0, Replaced, "__float_as_int") __device__ int float_as_int(float);
__CUTIDY_ROW(12.0, Replaced, "__uint_as_float") __device__ float uint_as_float(unsigned);
__CUTIDY_ROW(12.0, Replaced, "__float_as_uint") __device__ unsigned float_as_uint(float);
__CUTIDY_ROW(12.0, Replaced, "__int2float_rn") __device__ float int2float(int);
__CUTIDY_ROW(12.0, Replaced, "__uint2float_rn") __device__ float uint2float(unsigned);
__CUTIDY_ROW(12.0, Replaced, "__float2int_rz") __device__ int float2int(float);
__CUTIDY_ROW(12.0, Replaced, "__float2uint_rz") __device__ unsigned float2uint(float);
#define __CUTIDY_ROUNDING(__result, __name, __operand) \
  __CUTIDY_ROW(12.0, Lost, "call the intrinsic whose suffix names this rounding") __device__ __result __name(__operand, cudaRoundMode);
__CUTIDY_ROUNDING(float, int2float, int) __CUTIDY_ROUNDING(float, uint2float, unsigned)
__CUTIDY_ROUNDING(int, float2int, float) __CUTIDY_ROUNDING(unsigned, float2uint, float)
__CUTIDY_ROW(13.0, Replaced, "cudaMemAdvise") cudaError_t cudaMemAdvise_v2(const void *, size_t, cudaMemoryAdvise, cudaMemLocation);
__CUTIDY_ROW(13.0, Replaced, "cudaMemPrefetchAsync") cudaError_t cudaMemPrefetchAsync_v2(const void *, size_t, cudaMemLocation, unsigned, cudaStream_t = 0);
__CUTIDY_ROW(13.0, Lost, "call 'cudaStreamGetCaptureInfo', with a null pointer before the count")
cudaError_t cudaStreamGetCaptureInfo_v2(cudaStream_t, cudaStreamCaptureStatus *, ...);
__CUTIDY_ROW(13.0, Lost, "remove the call, which did nothing") cudaError_t cudaSetDoubleForDevice(double *);
__CUTIDY_ROW(13.0, Lost, "remove the call, which did nothing") cudaError_t cudaSetDoubleForHost(double *);
template <class __T, class __U> __CUTIDY_ROW(12.0, Lost, "call '__mulhi' for signed operands, and '__umulhi' if one is unsigned")
__device__ auto mulhi(__T __a, __U __b) -> decltype(+__a * +__b);


//===----------------------------------------------------------------------===//
// Shuffles without a mask, which the toolkit hides from compute_70 on
//===----------------------------------------------------------------------===//

#define __CUTIDY_SHUFFLE(__name) \
  template <class __T> __device__ auto __name(__T __v, int, int = 32) -> decltype(__shfl_sync(0, __v, 0));
__CUTIDY_SHUFFLE(__shfl) __CUTIDY_SHUFFLE(__shfl_up) __CUTIDY_SHUFFLE(__shfl_down) __CUTIDY_SHUFFLE(__shfl_xor)

//===----------------------------------------------------------------------===//
// Texture and surface references
//===----------------------------------------------------------------------===//

struct __CUTIDY_ROW(12.0, Lost, "use a 'cudaTextureObject_t' and a 'cudaTextureDesc'") textureReference {
  int normalized, sRGB, disableTrilinearOptimization;
  cudaTextureFilterMode filterMode, mipmapFilterMode;
  cudaTextureAddressMode addressMode[3];
  cudaChannelFormatDesc channelDesc;
  unsigned maxAnisotropy;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
};

float __normalized(int);
float1 __normalized(char1), __normalized(uchar1), __normalized(short1), __normalized(ushort1);
float2 __normalized(char2), __normalized(uchar2), __normalized(short2), __normalized(ushort2);
float4 __normalized(char4), __normalized(uchar4), __normalized(short4), __normalized(ushort4);
template <class __T, int __Mode> struct __read { typedef __T __type; };
template <class __T> struct __read<__T, cudaReadModeNormalizedFloat> { typedef decltype(__normalized(__T())) __type; };

template <class __T, int = 1, cudaTextureReadMode __Mode = cudaReadModeElementType>
struct __CUTIDY_ROW(12.0, Reference, "cudaTextureObject_t") texture : textureReference {
  typedef typename __read<__T, __Mode>::__type __texel;
  __host__ __device__ constexpr texture() : textureReference() {}
  template <class... __Modes> texture(int, __Modes...);
};

template <class, int = 1> struct __CUTIDY_ROW(12.0, Reference, "cudaSurfaceObject_t") surface {
  __host__ __device__ operator cudaSurfaceObject_t() const;
};

#define __CUTIDY_FETCH(__name) \
  template <class __T, int __Shape, cudaTextureReadMode __Mode, class... __At> __CUTIDY_ROW(12.0, Fetch, "") \
  __device__ typename texture<__T, __Shape, __Mode>::__texel __name(texture<__T, __Shape, __Mode>, __At...);
__CUTIDY_FETCH(tex1Dfetch)
#define __CUTIDY_FETCHES(__name) __CUTIDY_FETCH(__name) __CUTIDY_FETCH(__name##Lod) __CUTIDY_FETCH(__name##Grad)
__CUTIDY_FETCHES(tex1D) __CUTIDY_FETCHES(tex2D) __CUTIDY_FETCHES(tex3D) __CUTIDY_FETCHES(texCubemap)
__CUTIDY_FETCHES(tex1DLayered) __CUTIDY_FETCHES(tex2DLayered) __CUTIDY_FETCHES(texCubemapLayered)
char4 __four(char), __four(signed char), __four(char1), __four(char2), __four(char4);
uchar4 __four(unsigned char), __four(uchar1), __four(uchar2), __four(uchar4);
short4 __four(short), __four(short1), __four(short2), __four(short4);
ushort4 __four(unsigned short), __four(ushort1), __four(ushort2), __four(ushort4);
int4 __four(int), __four(int1), __four(int2), __four(int4);
uint4 __four(unsigned), __four(uint1), __four(uint2), __four(uint4);
float4 __four(float), __four(float1), __four(float2), __four(float4);
template <class __T, int __Shape, cudaTextureReadMode __Mode> __CUTIDY_ROW(12.0, Fetch, "")
__device__ auto tex2Dgather(texture<__T, __Shape, __Mode>, float, float, int = 0) -> decltype(__four(typename __read<__T, __Mode>::__type()));

// Each of these took the reference, and the format, by address too.
template <class __T> struct __either { __either(const __T &); __either(const __T *); };
typedef __either<textureReference> __texture;
typedef __either<cudaChannelFormatDesc> __format;
__CUTIDY_ROW(12.0, Bind, "") cudaError_t cudaBindTexture(size_t *, __texture, const void *, size_t = ~0u);
__CUTIDY_ROW(12.0, Bind, "") cudaError_t cudaBindTexture(size_t *, __texture, const void *, __format, size_t = ~0u);
__CUTIDY_ROW(12.0, Bind, "") cudaError_t cudaBindTexture2D(size_t *, __texture, const void *, size_t, size_t, size_t);
__CUTIDY_ROW(12.0, Bind, "") cudaError_t cudaBindTexture2D(size_t *, __texture, const void *, __format, size_t, size_t, size_t);
__CUTIDY_ROW(12.0, Bind, "") cudaError_t cudaBindTextureToArray(__texture, cudaArray_const_t, __format = cudaChannelFormatDesc());
__CUTIDY_ROW(12.0, Bind, "") cudaError_t cudaBindTextureToMipmappedArray(__texture, cudaMipmappedArray_const_t, __format = cudaChannelFormatDesc());
__CUTIDY_ROW(12.0, Bind, "") cudaError_t cudaUnbindTexture(__texture);
template <class __S> __CUTIDY_ROW(12.0, Bind, "") cudaError_t cudaBindSurfaceToArray(const __S &, cudaArray_const_t, __format = cudaChannelFormatDesc());
__CUTIDY_ROW(12.0, Lost, "keep the offset that binding returns") cudaError_t cudaGetTextureAlignmentOffset(size_t *, __texture);
__CUTIDY_ROW(12.0, Lost, "name the texture itself") cudaError_t cudaGetTextureReference(const textureReference **, const void *);

// What follows is offered by the namespace, which has the name that code writes.
#define __CUTIDY_OLD(__name, ...) namespace __##__name { __VA_ARGS__; }

//===----------------------------------------------------------------------===//
// Changed signatures
//===----------------------------------------------------------------------===//

namespace __changed {
#if CUDART_VERSION >= 13000
// The conversion lets today's function, and a project's own, win the overload.
template <class __T> struct __as { __as(__T); };
typedef __as<size_t> __count;
typedef __as<size_t *> __counter;
typedef const cudaGraphNode_t *__nodes;

#define __CUTIDY_RUNTIME(__name, __how, __index, ...) \
  namespace __##__name { __CUTIDY_ROW(13.0, __how, #__index) cudaError_t __name(__VA_ARGS__); }
__CUTIDY_RUNTIME(cudaMemAdvise, Located, 3, const void *, __count, cudaMemoryAdvise, __as<int>)
__CUTIDY_RUNTIME(cudaMemPrefetchAsync, Located, 2, const void *, __count, __as<int>, __as<cudaStream_t> = cudaStream_t())
__CUTIDY_RUNTIME(cudaGraphAddDependencies, Widened, 3, cudaGraph_t, __nodes, __nodes, __count)
__CUTIDY_RUNTIME(cudaGraphRemoveDependencies, Widened, 3, cudaGraph_t, __nodes, __nodes, __count)
__CUTIDY_RUNTIME(cudaGraphGetEdges, Widened, 3, cudaGraph_t, cudaGraphNode_t *, cudaGraphNode_t *, __counter)
__CUTIDY_RUNTIME(cudaGraphNodeGetDependencies, Widened, 2, cudaGraphNode_t, cudaGraphNode_t *, __counter)
__CUTIDY_RUNTIME(cudaGraphNodeGetDependentNodes, Widened, 2, cudaGraphNode_t, cudaGraphNode_t *, __counter)
__CUTIDY_RUNTIME(cudaGraphAddNode, Widened, 3, cudaGraphNode_t *, cudaGraph_t, __nodes, __count, cudaGraphNodeParams *)
__CUTIDY_RUNTIME(cudaStreamUpdateCaptureDependencies, Widened, 2, cudaStream_t, cudaGraphNode_t *, __count, __as<unsigned> = 0)
__CUTIDY_RUNTIME(cudaStreamGetCaptureInfo, Widened, 5, cudaStream_t, cudaStreamCaptureStatus *, unsigned long long *, cudaGraph_t *, __nodes *, __counter)

// <cuda.h> is not included yet, so CUresult is looked up at the call. The base
// of __context leads that lookup to the global namespace.
#define __CUTIDY_DRIVER(__name, __version, __how, __text, ...) \
  namespace __##__name { template <class __T> __CUTIDY_ROW(13.0, __how, __text) \
  auto __name##__version(__T, __VA_ARGS__) -> decltype(cuCtxSetCurrent(__context<__T>())); }
template <class __T> struct __context : uint1 { operator CUctx_st *() const; };
__CUTIDY_DRIVER(cuCtxCreate, _v4, Widened, "1", __as<unsigned>, __as<int>)
__CUTIDY_DRIVER(cuGraphAddDependencies, _v2, Widened, "3", __nodes, __nodes, __count)
__CUTIDY_DRIVER(cuGraphRemoveDependencies, _v2, Widened, "3", __nodes, __nodes, __count)
__CUTIDY_DRIVER(cuGraphGetEdges, _v2, Widened, "3", __nodes, __nodes, __counter)
__CUTIDY_DRIVER(cuGraphNodeGetDependencies, _v2, Widened, "2", __nodes, __counter)
__CUTIDY_DRIVER(cuGraphNodeGetDependentNodes, _v2, Widened, "2", __nodes, __counter)
__CUTIDY_DRIVER(cuGraphAddNode, _v2, Widened, "3", cudaGraph_t, __nodes, __count, void *)
__CUTIDY_DRIVER(cuStreamUpdateCaptureDependencies, _v2, Widened, "2", __nodes, __count, __as<unsigned>)
__CUTIDY_DRIVER(cuStreamGetCaptureInfo, _v3, Widened, "5", void *, void *, cudaGraph_t *, __nodes *, __counter)
__CUTIDY_DRIVER(cuMemAdvise, _v2, Lost, "call 'cuMemAdvise_v2' with a 'CUmemLocation'", __count, __as<int>, __as<int>)
__CUTIDY_DRIVER(cuMemPrefetchAsync, _v2, Lost, "call 'cuMemPrefetchAsync_v2' with a 'CUmemLocation' and flags of 0", __count, __as<int>, __as<cudaStream_t>)
#endif
} // namespace __changed

//===----------------------------------------------------------------------===//
// CUB and Thrust
//===----------------------------------------------------------------------===//

#define __CUTIDY_BOTH __host__ __device__

template <class __Self, class __T> struct __iterator {
  typedef __T value_type, reference, *pointer;
  typedef ptrdiff_t difference_type;
  typedef std::random_access_iterator_tag iterator_category;
  // A member has to be defined if a lambda is among the template's arguments.
  template <class... __A> __CUTIDY_BOTH __iterator(__A...) {}
#define __CUTIDY_MEMBER(...) __CUTIDY_BOTH __VA_ARGS__ { __builtin_unreachable(); }
  __CUTIDY_MEMBER(__T &operator*() const) __CUTIDY_MEMBER(__T &operator[](ptrdiff_t) const)
  __CUTIDY_MEMBER(__Self &operator++()) __CUTIDY_MEMBER(__Self operator++(int)) __CUTIDY_MEMBER(__Self &operator--())
  __CUTIDY_MEMBER(__Self &operator+=(ptrdiff_t)) __CUTIDY_MEMBER(__Self &operator-=(ptrdiff_t))
  __CUTIDY_MEMBER(__Self operator+(ptrdiff_t) const) __CUTIDY_MEMBER(__Self operator-(ptrdiff_t) const)
  __CUTIDY_MEMBER(ptrdiff_t operator-(const __iterator &) const)
  __CUTIDY_MEMBER(bool operator==(const __iterator &) const) __CUTIDY_MEMBER(bool operator!=(const __iterator &) const)
};
struct __anything { template <class __T> __CUTIDY_BOTH __anything(const __T &); };

namespace cub {
#define __CUTIDY_OPERATOR(__name, __successor, __result) namespace __##__name { \
  struct __CUTIDY_ROW(13.0, Replaced, __successor) __name { \
    template <class __T, class __U> __CUTIDY_BOTH auto operator()(__T __a, __U __b) const { return __result; } }; }
__CUTIDY_OPERATOR(Sum, "::cuda::std::plus<>|cuda/std/functional", __a + __b)
__CUTIDY_OPERATOR(Difference, "::cuda::std::minus<>|cuda/std/functional", __a - __b)
__CUTIDY_OPERATOR(Division, "::cuda::std::divides<>|cuda/std/functional", __a / __b)
__CUTIDY_OPERATOR(Equality, "::cuda::std::equal_to<>|cuda/std/functional", __a == __b)
__CUTIDY_OPERATOR(Inequality, "::cuda::std::not_equal_to<>|cuda/std/functional", __a != __b)
// The successors in libcu++ and Thrust differ from these on ties or NaNs.
__CUTIDY_OPERATOR(Max, "larger_of", __b > __a ? __b : __a)
__CUTIDY_OPERATOR(Min, "smaller_of", __b < __a ? __b : __a)
__CUTIDY_OLD(Int2Type, template <int __N> struct __CUTIDY_ROW(13.0, Replaced, "int_constant<$0>") Int2Type { enum { VALUE = __N }; })

#define __CUTIDY_ALL(...) __VA_ARGS__
#define __CUTIDY_ITERATOR(__name, __successor, __value, __self, ...) namespace __##__name { template <__VA_ARGS__> \
  struct __CUTIDY_ROW(13.0, Replaced, __successor) __name : __iterator<__name<__CUTIDY_ALL __self>, __value> { \
    using __iterator<__name, __value>::__iterator; }; }
__CUTIDY_ITERATOR(CountingInputIterator, "thrust::counting_iterator<$0>|thrust/iterator/counting_iterator.h", __T, (__T, __D), class __T, class __D = void)
__CUTIDY_ITERATOR(ConstantInputIterator, "thrust::constant_iterator<$0>|thrust/iterator/constant_iterator.h", __T, (__T, __D), class __T, class __D = void)
__CUTIDY_ITERATOR(TransformInputIterator, "thrust::transform_iterator<$1, $2, $0, $0>|thrust/iterator/transform_iterator.h", __T, (__T, __F, __I, __D), class __T, class __F, class __I, class __D = void)
__CUTIDY_ITERATOR(DiscardOutputIterator, "thrust::discard_iterator<>|thrust/iterator/discard_iterator.h", __anything, (__D), class __D = void)

__CUTIDY_OLD(CTA_SYNC, __CUTIDY_ROW(13.0, Replaced, "__syncthreads") __device__ void CTA_SYNC())
__CUTIDY_OLD(WARP_SYNC, __CUTIDY_ROW(13.0, Replaced, "__syncwarp") __device__ void WARP_SYNC(unsigned))
__CUTIDY_OLD(LaneId, __CUTIDY_ROW(13.0, Replaced, "::cuda::ptx::get_sreg_laneid|cuda/ptx") __device__ unsigned LaneId())
__CUTIDY_OLD(WarpId, __CUTIDY_ROW(13.0, Replaced, "::cuda::ptx::get_sreg_warpid|cuda/ptx") __device__ unsigned WarpId())
__CUTIDY_OLD(DivideAndRoundUp, template <class __T, class __U> __CUTIDY_ROW(13.0, Lost, "call 'cuda::ceil_div', and convert its result to the type of the first operand")
             __CUTIDY_BOTH constexpr __T DivideAndRoundUp(__T __n, __U __d) { return __n / __d + (__n % __d != 0); })
} // namespace cub

namespace thrust {
__CUTIDY_OLD(unary_function, template <class __A, class __R> struct __CUTIDY_ROW(13.0, Replaced, "unary_typedefs<$0, $1>") unary_function {
  typedef __A argument_type; typedef __R result_type; })
__CUTIDY_OLD(binary_function, template <class __A, class __B, class __R> struct __CUTIDY_ROW(13.0, Replaced, "binary_typedefs<$0, $1, $2>") binary_function {
  typedef __A first_argument_type; typedef __B second_argument_type; typedef __R result_type; })
// Unlike the identity of libcu++, it converts.
__CUTIDY_OLD(identity, template <class __T> struct __CUTIDY_ROW(13.0, Replaced, "convert_to<$0>") identity {
  typedef __T argument_type, result_type; __CUTIDY_BOTH __T operator()(const __T &) const; })
template <class __F> struct __negation { __F __f; template <class... __A> __CUTIDY_BOTH bool operator()(__A... __a) const { return !__F(__f)(__a...); } };
__CUTIDY_OLD(not1, template <class __F> __CUTIDY_ROW(13.0, Replaced, "::cuda::std::not_fn|cuda/std/functional") __CUTIDY_BOTH __negation<__F> not1(__F))
__CUTIDY_OLD(not2, template <class __F> __CUTIDY_ROW(13.0, Replaced, "::cuda::std::not_fn|cuda/std/functional") __CUTIDY_BOTH __negation<__F> not2(__F))
} // namespace thrust

} // namespace __cutidy_removed
// clang-format on
