// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// Linear memory is bound while the modes say linear, wrap and normalized.
#include <cstdio>
#include <cstring>
#include <cmath>
template<class T> T *mem(size_t n){ T *p; cudaMallocManaged(&p,n*sizeof(T)); memset(p,0,n*sizeof(T)); return p; }
static int done(bool ok){ ok=ok&&cudaDeviceSynchronize()==cudaSuccess&&cudaGetLastError()==cudaSuccess; puts(ok?"PASS":"FAIL"); return !ok; }
texture<int,1> ti; texture<float,1> tf(1,cudaFilterModeLinear,cudaAddressModeWrap);
__global__ void k(float *o){ o[0]=tex1Dfetch(ti,2); o[1]=tex1Dfetch(tf,2); o[2]=tex1Dfetch(ti,100); }
int main(){ int h[4]={1,2,3,4},*d; float g[4]={5,6,7,8},*e,*o=mem<float>(3); cudaMalloc(&d,16); cudaMalloc(&e,16); cudaMemcpy(d,h,16,cudaMemcpyDefault); cudaMemcpy(e,g,16,cudaMemcpyDefault); ti.addressMode[0]=cudaAddressModeClamp; ti.normalized=0; cudaBindTexture(0,ti,d,16); cudaBindTexture(0,tf,e,16); k<<<1,1>>>(o); cudaDeviceSynchronize(); return done(o[0]==3&&o[1]==7&&o[2]==0); }
