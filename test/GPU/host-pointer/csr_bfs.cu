// expect: fix cuda-host-pointer
// flags: -std=c++17 --extended-lambda
// Breadth-first search over a C struct.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>
#include <vector>
#define DONE(c) do { bool good_ = (c); puts(good_ ? "PASS" : "FAIL"); return !good_; } while (0)
__device__ void slow() { long long t = clock64(); while (clock64() - t < 35000000) {} }
typedef struct{int n;int*off,*adj,*dist;}Graph;
__global__ void bfs(Graph g,int l,bool*more){slow();int v=threadIdx.x;if(g.dist[v]==l)for(int e=g.off[v];e<g.off[v+1];++e)if(g.dist[g.adj[e]]<0){g.dist[g.adj[e]]=l+1;*more=true;}}
static void drop(Graph*g){free(g->off);free(g->adj);free(g->dist);}
int main(){
  Graph g={4,(int*)malloc(20),(int*)malloc(12),(int*)malloc(16)};
  for(int i=0;i<4;++i){g.off[i]=i;g.dist[i]=i?-1:0;if(i<3)g.adj[i]=i+1;} g.off[4]=3;
  bool more=true;
  for(int l=0;more;++l){
    more=false;
    bfs<<<1,4>>>(g,l,&more);
  }
  bool ok=g.dist[3]==3; drop(&g); DONE(ok);
}
