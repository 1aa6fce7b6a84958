__global__ void brighten(float *image, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height)
    image[y * width + x] *= 1.5f;
}

void brightenImage(float *image, int width, int height) {
  const int tile = 512;
  const dim3 block(tile, tile);
  const dim3 grid((width + tile - 1) / tile, (height + tile - 1) / tile);
  brighten<<<grid, block>>>(image, width, height);
}
