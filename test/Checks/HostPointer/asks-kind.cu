// RUN: %check_cutidy %s %t -- -std=c++17
// A program that asks for the kind of a pointer is not reported.

void release(void *p) {
  cudaPointerAttributes about;
  cudaPointerGetAttributes(&about, p);
  if (about.type == cudaMemoryTypeHost)
    cudaFreeHost(p);
  else
    cudaFree(p);
}

int main() {
  void *p;
  cudaMalloc(&p, 4);
  release(p);
}
