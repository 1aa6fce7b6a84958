// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// The increment of a for loop reads the result; the body has no braces.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>
#include <vector>
#define DONE(c) do { bool good_ = (c); puts(good_ ? "PASS" : "FAIL"); return !good_; } while (0)
__device__ void slow() { long long t = clock64(); while (clock64() - t < 35000000) {} }
__global__ void inc(int *p) { slow(); p[threadIdx.x] += 1; }
int main(){
  int *p=new int[32](); int sum=0;
  for(int t=0;t<3;sum+=p[0],++t) inc<<<1,32>>>(p);
  delete[] p;
  DONE(sum==6);
}
