// expect: fix cuda-removed-api
// flags: -std=c++17 --extended-lambda
// One warp for each row, with a return for the warps past the end.
#include <cstdio>
#include <cstring>
#include <cmath>
template<class T> T *mem(size_t n){ T *p; cudaMallocManaged(&p,n*sizeof(T)); memset(p,0,n*sizeof(T)); return p; }
static int done(bool ok){ ok=ok&&cudaDeviceSynchronize()==cudaSuccess&&cudaGetLastError()==cudaSuccess; puts(ok?"PASS":"FAIL"); return !ok; }
__global__ void k(int *o,int rows){ int row=(blockIdx.x*blockDim.x+threadIdx.x)>>5; if(row>=rows) return; int v=row; for(int s=16;s;s>>=1) v+=__shfl_xor(v,s); o[row]=v; }
int main(){ int *o=mem<int>(8); k<<<2,128>>>(o,7); cudaDeviceSynchronize(); return done(o[6]==192&&o[7]==0); }
