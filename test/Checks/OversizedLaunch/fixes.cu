// RUN: %check_cutidy %s %t -- -std=c++17

#define INDEX(axis) (blockIdx.axis * blockDim.axis + threadIdx.axis)

template <int Tag> __global__ void guarded(int *p, int n) {
  const int i = INDEX(x);
  if (i < n)
    p[i] += 1;
}

#define THREADS 2048
#define SIZES_AN_ARRAY 2048
#define IN_A_DIRECTIVE 2048
int table[SIZES_AN_ARRAY];
#if IN_A_DIRECTIVE > 1024
int wide;
#endif

void constants(int *p, int n) {
  guarded<0><<<(n + THREADS - 1) / THREADS, THREADS>>>(p, n);
  // CHECK: :[[@LINE-1]]:45: warning: launch fails: block of 2048 threads
  guarded<0><<<(n + SIZES_AN_ARRAY - 1) / SIZES_AN_ARRAY, SIZES_AN_ARRAY>>>(p, n);
  // CHECK: :[[@LINE-1]]:59: warning: launch fails: block of 2048 threads
  guarded<0><<<n / IN_A_DIRECTIVE + 1, IN_A_DIRECTIVE>>>(p, n);
  // CHECK: :[[@LINE-1]]:40: warning: launch fails: block of 2048 threads
}

void sizesScratchSpace(int *p, int n, void **scratch) {
  const int threads = 4096, blocks = (n + threads - 1) / threads;
  cudaMalloc(scratch, blocks);
  guarded<1><<<blocks, threads>>>(p, n);
  // CHECK: :[[@LINE-1]]:24: warning: launch fails: block of 4096 threads
}

void alsoRoundedDown(int *p) {
  const int threads = 2048;
  guarded<2><<<5000 / threads, threads>>>(p, 5000);
  // CHECK: :[[@LINE-1]]:32: warning: launch fails: block of 2048 threads
}

void exchanged(int *p, int n) {
  const int blockSize = 256, gridSize = 4000;
  guarded<3><<<blockSize, gridSize>>>(p, n);
  // CHECK: :[[@LINE-1]]:27: warning: launch fails: block of 4000 threads
}

__global__ void byRow(int *p) {
  const int column = threadIdx.x;
  p[blockIdx.x * blockDim.x + column] = column;
}

void twoLaunches(int *p) {
  byRow<<<3, 2048>>>(p);
  // CHECK: :[[@LINE-1]]:14: warning: launch fails: block of 2048 threads
  byRow<<<5, 3072>>>(p);
  // CHECK: :[[@LINE-1]]:14: warning: launch fails: block of 3072 threads
  byRow<<<7, 64>>>(p);
}

__global__ void both(int *p, int w, int h) {
  const int x = INDEX(x);
  const int y = blockIdx.y;
  if (x < w && y < h)
    p[y * w + x] += 1;
}

void blockAndGrid(int *p) {
  both<<<dim3(1, 70000), 2048>>>(p, 2048, 70000);
  // CHECK: :[[@LINE-1]]:10: warning: launch fails: grid.y of 70000
  // CHECK: :[[@LINE-2]]:26: warning: launch fails: block of 2048 threads
}

__global__ void perBlock(int *p) { p[blockIdx.x] += 1; }

#define ITEMS 100
#define BLOCKS (ITEMS / 128)

void slips(int *p) {
  perBlock<<<1, 5000>>>(p);
  // CHECK: :[[@LINE-1]]:17: warning: launch fails: block of 5000 threads
  guarded<4><<<BLOCKS, 128>>>(p, ITEMS);
  // CHECK: :[[@LINE-1]]:16: warning: launch fails: grid.x is zero
}

__global__ void __launch_bounds__(512) bounded(int *p) { p[INDEX(x)] += 1; }
__global__ void alongY(int *p) { p[INDEX(y)] += 1; }

void largerBlocks(int *p) {
  bounded<<<3, 2048>>>(p);
  // CHECK: :[[@LINE-1]]:16: warning: launch fails: block of 2048 threads
  alongY<<<dim3(1, 30000), dim3(1, 2048)>>>(p);
  // CHECK: :[[@LINE-1]]:28: warning: launch fails: block of
}

__global__ void countsTurns(int *p, int n) {
  int turn = 0;
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    p[i] = turn++;
}

__global__ void rowPerBlock(int *p, int width) { p[blockIdx.x * width + threadIdx.x] += 1; }

void hiddenDependence(int *p) {
  countsTurns<<<1, 2048>>>(p, 9000);
  // CHECK: :[[@LINE-1]]:20: warning: launch fails: block of 2048 threads
  const int rows = 3000, columns = 64;
  rowPerBlock<<<columns, rows>>>(p, columns);
  // CHECK: :[[@LINE-1]]:26: warning: launch fails: block of 3000 threads
}

template <class T> __global__ void staged(T *p, int n) {
  extern __shared__ char stage[];
  stage[threadIdx.x] = 1;
  __syncthreads();
  p[threadIdx.x] = stage[n];
}

template <class Kernel> void launch(Kernel kernel, int threads, int *p, int n) {
  kernel<<<(n + threads - 1) / threads, threads>>>(p, n);
  // CHECK: :[[@LINE-1]]:41: warning: launch fails: block of 2048 threads
}

void oneLauncher(int *p) {
  launch(guarded<6>, 64, p, 64);
  launch(guarded<5>, 2048, p, 9001);
}

#define STAGE(T, p) \
  do { \
    const size_t bytes = 16384 * sizeof(T); \
    staged<T><<<1, 64, bytes>>>(p, 3); \
  } while (0)

void optInInsideMacro(double *d, char *c) {
  STAGE(double, d);
  // CHECK: :[[@LINE-1]]:3: warning: launch fails: 131072 bytes
  STAGE(char, c);
}

__global__ void kernel(int *p) { p[blockIdx.y * 32 + threadIdx.x] += 1; }
#define ROWS(kernel, rows, p) kernel<<<dim3(1, rows), 32>>>(p)

void parameterNamedAsKernel(int *p) {
  ROWS(kernel, 70001, p);
  // CHECK: :[[@LINE-1]]:3: warning: launch fails: grid.y of 70001
}

void configUsedAgain(int *p) {
  cudaLaunchConfig_t config = {dim3(1), dim3(3072)};
  cudaLaunchKernelEx(&config, guarded<6>, p, 3072);
  // CHECK: :[[@LINE-1]]:22: warning: launch fails: block of 3072 threads
  cudaLaunchKernelEx(&config, guarded<6>, p + 3072, 3072);
  // CHECK: :[[@LINE-1]]:22: warning: launch fails: block of 3072 threads
  for (int pass = 0; pass < 2; ++pass)
    cudaLaunchKernelEx(&config, guarded<6>, p, 3072);
  // CHECK: :[[@LINE-1]]:24: warning: launch fails: block of 3072 threads
}

void exchangedAndRoundedDown(int *p) {
  const int n = 1000003;
  guarded<7><<<128, n / 128>>>(p, n);
  // CHECK: :[[@LINE-1]]:21: warning: launch fails: block of 7812 threads
}

// With this the run holds a whole program, so its kernels may change.
int main() {}
