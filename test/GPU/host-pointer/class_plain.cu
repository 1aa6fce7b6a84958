// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// A class with a vector and a getter, never copied.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>
#include <vector>
#define DONE(c) do { bool good_ = (c); puts(good_ ? "PASS" : "FAIL"); return !good_; } while (0)
__device__ void slow() { long long t = clock64(); while (clock64() - t < 35000000) {} }
__global__ void inc(int *p) { slow(); p[threadIdx.x] += 1; }
class Grid{std::vector<int> u;
public:
  Grid():u(32,1){}
  void step(){inc<<<1,32>>>(u.data());}
  int at(int i)const{return u[i];}
};
int main(){
  Grid g;
  g.step();
  DONE(g.at(0)==2);
}
