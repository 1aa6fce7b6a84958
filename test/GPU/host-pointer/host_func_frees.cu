// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A host function in a stream frees the member of a job.
#include <cstdio>
#include <cstdlib>

__device__ void slow() {
  for (long long t = clock64(); clock64() - t < 200000000;) {}
}
__global__ void set(int *p, int v) { slow(); *p = v; }

struct Job { int *data; int seen; };
static void CUDART_CB done(void *arg) {
  Job *job = (Job *)arg;
  job->seen = job->data[0];
  if (job->data) free(job->data);
}
static Job job;
int main() {
  cudaStream_t s;
  cudaStreamCreate(&s);
  job.data = (int *)malloc(sizeof(int));
  set<<<1, 1, 0, s>>>(job.data, 7);
  cudaLaunchHostFunc(s, done, &job);
  cudaStreamSynchronize(s);
  const int status = job.seen != 7 || cudaGetLastError() != cudaSuccess;
  puts(status ? "FAIL" : "PASS");
  return status;
}
