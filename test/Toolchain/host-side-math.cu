// A fix is checked on the host side too, where nvcc has all of this math.
//
// RUN: %check_cutidy %s %t --

#include <cmath>

float wave(float x, double y) {
  float sine, cosine;
  sincos(x, &sine, &cosine);
  return pow(sine, 2) + std::pow(y, 2) + min(cosine, y);
}

__global__ void kernel(float *x) { *x = wave(*x, 1); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'wave'
