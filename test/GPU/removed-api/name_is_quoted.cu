// expect: warn cuda-removed-api
// flags: -std=c++17 --extended-lambda
// A table of names is made by a macro that also calls the function.
#include <cstdio>
#include <cstring>
#include <cmath>
template<class T> T *mem(size_t n){ T *p; cudaMallocManaged(&p,n*sizeof(T)); memset(p,0,n*sizeof(T)); return p; }
static int done(bool ok){ ok=ok&&cudaDeviceSynchronize()==cudaSuccess&&cudaGetLastError()==cudaSuccess; puts(ok?"PASS":"FAIL"); return !ok; }
#define ENTRY(f) {#f,f}
struct E{ const char *name; cudaError_t (*f)(); };
int main(){ E e[]={ENTRY(cudaThreadSynchronize)}; return done(!strcmp(e[0].name,"cudaThreadSynchronize")&&!e[0].f()); }
