// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// A macro prints a field's name and its value.
#include <cstdio>
#include <cstring>
#include <cmath>
#include <string>
template<class T> T *mem(size_t n){ T *p; cudaMallocManaged(&p,n*sizeof(T)); memset(p,0,n*sizeof(T)); return p; }
static int done(bool ok){ ok=ok&&cudaDeviceSynchronize()==cudaSuccess&&cudaGetLastError()==cudaSuccess; puts(ok?"PASS":"FAIL"); return !ok; }
#define SHOW(x) (std::string(#x)+"="+std::to_string(x))
#define FIELD(f) (std::string(#f)+"="+std::to_string(p.f))
int main(){ cudaDeviceProp p; cudaGetDeviceProperties(&p,0); return done(SHOW(p.computeMode)=="p.computeMode=0"&&FIELD(warpSize)=="warpSize=32"); }
