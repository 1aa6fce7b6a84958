// RUN: %check_cutidy %s %t -- -std=c++17
// Nothing here is reported.

#include <cstdlib>
#include <nv/target>
#include <vector>

__global__ void store(int *p) { *p = 1; }

static int *managed() {
  int *p;
  cudaMallocManaged(&p, sizeof(int));
  return p;
}

struct Shared {
  int value;
  static void *operator new(size_t) { return managed(); }
  static void operator delete(void *p) { cudaFree(p); }
};

__managed__ int both;

void reachable() {
  int *pinned, *registered = (int *)malloc(sizeof(int));
  cudaMallocHost(&pinned, sizeof(int));
  cudaHostRegister(registered, sizeof(int), cudaHostRegisterDefault);
  Shared *object = new Shared;
  store<<<1, 1>>>(pinned);
  store<<<1, 1>>>(registered);
  store<<<1, 1>>>(managed());
  store<<<1, 1>>>(&object->value);
  store<<<1, 1>>>(&both);
  cudaDeviceSynchronize();
  cudaHostUnregister(registered);
  free(registered);
  cudaFreeHost(pinned);
  delete object;
}

__global__ void carry(const int *tag, const int **out) {
  if (tag != *out)
    *out = tag + 1;
}
void carried(const int **out) {
  const int tags[2] = {};
  carry<<<1, 1>>>(tags, out);
}

struct View {
  int *first;
  int count;
};
__global__ void clear(const View *view) {
  for (int i = threadIdx.x; i < view->count; i += blockDim.x)
    view->first[i] = 0;
}
void replaced() {
  int values[1];
  View view = {values, 1}, *copy;
  cudaMalloc(&copy, sizeof view);
  cudaMalloc(&view.first, sizeof values);
  cudaMemcpy(copy, &view, sizeof view, cudaMemcpyHostToDevice);
  clear<<<1, 32>>>(copy);
}

void noElements() {
  int unused;
  View view = {&unused, 0}, *copy;
  cudaMalloc(&copy, sizeof view);
  cudaMemcpy(copy, &view, sizeof view, cudaMemcpyHostToDevice);
  clear<<<1, 32>>>(copy);
}

int *addressOnly() {
  View *view;
  cudaMalloc(&view, sizeof *view);
  return &view->count;
}

void fromCaller(int *unknown) { store<<<1, 1>>>(unknown); }

void callsStub() {
  int *p;
  cudaMalloc(&p, sizeof *p);
  void (*stub)(int *) = store;
  stub(p);
}

struct Model {
  int *a, *b, *losses;
};

int storeAtUnknownIndex(int which, bool bad) {
  Model model;
  int **slots[] = {&model.a, &model.b};
  cudaMalloc(slots[which], sizeof(int));
  return bad ? *model.losses : 0;
}

void remember(void *);

struct Buffer {
  int *data;
  bool onDevice;
  void make(bool device) {
    onDevice = device;
    device ? cudaMalloc(&data, 4) : cudaMallocManaged(&data, 4);
    if (!onDevice)
      *data = 0;
  }
};

void flagOfEscapedObject() {
  Buffer buffer;
  remember(&buffer);
  buffer.make(true);
}

__host__ __device__ int either(const int *host, const int *device) {
  NV_IF_TARGET(NV_IS_HOST, (return *host;), (return *device;))
}

int chosenByTarget() {
  int host = 0, *device;
  cudaMalloc(&device, sizeof host);
  return either(&host, device);
}

int *passOn(int *p) { return p; }
void declaredOnly(int *p = passOn(nullptr));

__global__ void clearAll(int *p, size_t count) {
  for (size_t i = 0; i < count; ++i)
    p[i] = 0;
}

void optionalInput() {
  std::vector<int> none;
  clearAll<<<1, 1>>>(none.data(), none.size());
}

struct Layer {
  int *weights;
  explicit Layer(int first) {
    cudaMalloc(&weights, sizeof first);
    cudaMemcpy(weights, &first, sizeof first, cudaMemcpyHostToDevice);
    store<<<1, 1>>>(weights);
  }
};
static Layer layer(1);
int main() { store<<<1, 1>>>(layer.weights); }
