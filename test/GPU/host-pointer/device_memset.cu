// expect: warn cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The host reads cudaMalloc memory after memset and a device copy.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>
#include <vector>
#define DONE(c) do { bool good_ = (c); puts(good_ ? "PASS" : "FAIL"); return !good_; } while (0)
__device__ void slow() { long long t = clock64(); while (clock64() - t < 35000000) {} }
__global__ void inc(int *p) { slow(); p[threadIdx.x] += 1; }
#define CK(x) do{if((x)!=cudaSuccess){puts("FAIL");exit(1);}}while(0)
int main(){
  int*a,*b; CK(cudaMalloc((void**)&a,128)); CK(cudaMalloc((void**)&b,128));
  CK(cudaMemset(a,0,128));
  inc<<<1,32>>>(a);
  CK(cudaGetLastError());
  CK(cudaMemcpy(b,a,128,cudaMemcpyDeviceToDevice));
  bool ok=b[3]==1; CK(cudaFree(a)); CK(cudaFree(b)); DONE(ok);
}
