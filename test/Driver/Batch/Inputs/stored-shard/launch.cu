static __global__ void k() {}
void launch(int threads) { k<<<1, threads * 2>>>(); }
