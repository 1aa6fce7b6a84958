// RUN: %check_cutidy %s %t --unfixed -- -std=c++17 -arch=sm_90 -rdc=true --extended-lambda
// What stands in the way of a rewrite. Where another applies, the fixed text has that.

#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

static __global__ void returnsInLoop(int *p, int n) {
  int z = blockIdx.z;
  if (z >= n) return;
  for (int i = 0; i < 2; ++i)
    if (p[i + blockIdx.x + blockIdx.y]) return;
  p[z] = 1;
}
void loopAndReturn(int *p) { returnsInLoop<<<dim3(70000, 2, 70001), 1>>>(p, 70001); }
// CHECK: :[[@LINE-1]]:46: warning:

static __global__ void hasDirective(int *p, int n) {
  int z = blockIdx.z;
  if (z >= n) return;
#if 1
  p[z] = blockIdx.x + blockIdx.y;
#endif
  p[z] += 1;
}
void directive(int *p) { hasDirective<<<dim3(70000, 2, 70001), 1>>>(p, 70001); }
// CHECK: :[[@LINE-1]]:41: warning:

static __global__ void oneLine(int *p, int n) { int z = blockIdx.z; if (z < n) p[z] = blockIdx.x + blockIdx.y; }
void sameLine(int *p) { oneLine<<<dim3(70000, 2, 70001), 1>>>(p, 70001); }
// CHECK: :[[@LINE-1]]:35: warning:

static __global__ void countsThreads(int *p) { p[INDEX] = gridDim.x * blockDim.x; }
void prime(int *p) { countsThreads<<<2, 2053>>>(p); }
// CHECK: :[[@LINE-1]]:41: warning:

static __global__ void guarded(int *p, int n) {
  if (INDEX < n) p[INDEX] = 1;
}
#define BLOCKS(n, size) n / size
void divisionInMacro(int *p) { guarded<<<BLOCKS(100, 256), 256>>>(p, 100); }
// CHECK: :[[@LINE-1]]:49: warning:
// CHECK: note: no fix: this division cannot be rewritten

int sharedQuotient(int *p) {
  const int n = 100, blocks = n / 256;
  guarded<<<blocks, 256>>>(p, n);
  // CHECK: :[[@LINE-1]]:13: warning:
  // CHECK: note: no fix: this quotient is used for more than the grid, so it cannot be rounded up
  return blocks;
}

static __global__ void unguarded(int *p) { p[INDEX] = 1; }
void emptyInExpression(int *p) {
  const int n = 0;
  *p = (unguarded<<<(n + 255) / 256, 256>>>(p), 1);
  // CHECK: :[[@LINE-1]]:21: warning:
  // CHECK: note: no fix: the size that was meant is not known
}

static __global__ void rows(int *p) { p[blockIdx.y] = 1; }
void tooMany(int *p) { rows<<<dim3(1, 3000000000u), 1>>>(p); }
// CHECK: :[[@LINE-1]]:31: warning:

static __global__ void left(int *p) { p[threadIdx.x] = 1; }
static __global__ void right(int *p) { p[threadIdx.x] = 2; }
void eitherKernel(int *p, bool which) { (which ? left : right)<<<1, 2048>>>(p); }
// CHECK: :[[@LINE-1]]:69: warning:

static __device__ int size() { return blockDim.x; }
static __global__ void asksHelper(int *p) { p[threadIdx.x] = size(); }
void helper(int *p) { asksHelper<<<1, 2053>>>(p); }
// CHECK: :[[@LINE-1]]:39: warning:

static __global__ void pitched(int *p) { p[blockIdx.x * 2048 + threadIdx.x] = 1; }
void twoPitches(int *p) {
  pitched<<<2, 2048>>>(p);
  // CHECK: :[[@LINE-1]]:16: warning:
  // CHECK: note: no fix: the kernel assumes a block size that not all of its launches have
  pitched<<<2, 128>>>(p);
}

static __global__ void empty(int *p) {}
void noStatement(int *p) { empty<<<1, 2053>>>(p); }
// CHECK: :[[@LINE-1]]:39: warning:

static __global__ void defaulted(int *p, int v = 1) { p[threadIdx.x] = v; }
void defaultArgument(int *p) { defaulted<<<1, 2053>>>(p); }
// CHECK: :[[@LINE-1]]:47: warning:

using Kernel = void(int *);
static __global__ Kernel byAlias;
static __global__ void byAlias(int *p) { p[threadIdx.x] = 1; }
void alias(int *p) { byAlias<<<1, 2053>>>(p); }
// CHECK: :[[@LINE-1]]:35: warning:

static __global__ void near(int *p) { p[blockIdx.y * 2 + blockIdx.x] = 1; }
static __global__ void far(int *p) { p[blockIdx.z] = 1; }
void shared(int *p, bool which) {
  near<<<dim3(2, 70001, 2), 1>>>(p);
  // CHECK: :[[@LINE-1]]:10: warning:
  // CHECK: note: no fix: the kernel needs another parameter, but other code relies on its type
  (which ? near : far)<<<dim3(2, 2), 1>>>(p);
}

static __global__ void sized(int *p, int n) { p[INDEX] = n; }
#define LAUNCH(threads) sized<<<1, threads>>>(p, threads)
void argumentTwice(int *p) { LAUNCH(2048); }
// CHECK: :[[@LINE-1]]:37: warning:

static __global__ void configured(int *p) { p[INDEX] = 1; }
void sharedConfiguration(int *p) {
  cudaLaunchConfig_t config = {};
  config.gridDim = 1;
  config.blockDim = 2048;
  while (cudaLaunchKernelEx(&config, configured, p) == cudaErrorUnknown) {}
  // CHECK: :[[@LINE-1]]:29: warning:
  // CHECK: note: no fix: the configuration is not this launch's alone
}

static __global__ void byApi(int *p) { p[threadIdx.x] = 1; }
void noPlaceForArgument(int *p) {
  void *arguments[] = {&p};
  cudaLaunchKernel(byApi, 1, 2053, arguments);
  // CHECK: :[[@LINE-1]]:30: warning:
}

extern __shared__ int scratch[];
template <class T> __global__ void staged(T *p) { *p = scratch[0]; }
template <class T> void deducedKernel(T *p) { staged<<<1, 1, 60000>>>(p + 0); }
// CHECK: :[[@LINE-1]]:62: warning:
void useDeducedKernel(int *a, float *b) {
  deducedKernel(a);
  deducedKernel(b);
}

template <class T> __global__ void byValue(T v, int *p) { *p = scratch[0]; }
void unnamedType(int *p) {
  byValue<<<1, 1, 60000>>>([] __device__ {}, p);
  // CHECK: :[[@LINE-1]]:19: warning:
  // CHECK: note: no fix: cudaFuncSetAttribute needs the kernel's template arguments
}

__global__ void twoTypes(int *p) { *p = scratch[0]; }
__global__ void twoTypes(float *p) { *p = scratch[0]; }
template <class T> void overloadedKernel(T *p) { twoTypes<<<1, 1, 60000>>>(p); }
// CHECK: :[[@LINE-1]]:67: warning:
// CHECK: note: no fix: the kernel is overloaded
void useOverloadedKernel(int *a, float *b) {
  overloadedKernel(a);
  overloadedKernel(b);
}

__global__ void inMacro(int *p) { *p = scratch[0]; }
#define LAUNCH_IF(test) if (test) inMacro<<<1, 1, 60000>>>(p)
void macro(int *p) { LAUNCH_IF(p); }
// CHECK: :[[@LINE-1]]:22: warning:
// CHECK: note: no fix: part of the code to change comes from a macro

__global__ void child(int *p) { *p = scratch[0]; }
__global__ void parent(int *p) { child<<<1, 1, 60000>>>(p); }
// CHECK: :[[@LINE-1]]:48: warning:
// CHECK: note: no fix: call cudaFuncSetAttribute on the host before this launch runs

__global__ void resized(int *p) { *p = scratch[0]; }
void sizeChanges(int *p) {
  int bytes = 0;
  bytes = 60000, resized<<<1, 1, bytes>>>(p);
  // CHECK: :[[@LINE-1]]:34: warning:
  // CHECK: note: no fix: the launch is not a statement of its own
}

static __global__ void bounded(int *p, int n) {
  if (INDEX < n) p[INDEX] = 1;
}
int countedQuotient(int *p) {
  const int n = 100;
  bounded<<<n / 256, 256>>>(p, n);
  // CHECK: :[[@LINE-1]]:13: warning:
  // CHECK: note: no fix: this quotient is used for more than the grid, so it cannot be rounded up
  return n / 256;
}

static __global__ void rest(int *p) { p[INDEX] = 1; }
void remainderInExpression(int *p) {
  const int n = 512;
  rest<<<n / 256, 256>>>(p);
  *p = (rest<<<1, n % 256>>>(p), 1);
  // CHECK: :[[@LINE-1]]:19: warning:
  // CHECK: note: no fix: the launch is not a statement of its own
}

template <class T> __global__ void forTypes(T *p) { *p = scratch[0]; }
__global__ void forTypes(int *p) { *p = scratch[0]; }
template <class T> void eitherFamily(T *p) { forTypes<<<1, 1, 60000>>>(p); }
// CHECK: :[[@LINE-1]]:63: warning:
// CHECK: note: no fix: this names a different kernel in each instantiation
void useEitherFamily(int *a, float *b) {
  eitherFamily(a);
  eitherFamily(b);
}

__device__ void elsewhere(char *p);
__device__ void elsewhere(int *p) { *p = 1; }
template <class T> static __global__ void twoBodies(T *p) { elsewhere(p + threadIdx.x); }
void otherInstance(int *a, char *b) {
  twoBodies<<<1, 2048>>>(a);
  // CHECK: :[[@LINE-1]]:18: warning:
  // CHECK: note: no fix: the kernel runs 'elsewhere', whose body is not in view
  twoBodies<<<1, 32>>>(b);
}

int main() {}
