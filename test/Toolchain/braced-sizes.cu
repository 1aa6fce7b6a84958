// RUN: not %cutidy --config={} %s 2>&1 | FileCheck %s --implicit-check-not=skipped

__global__ void kernel(int *) {}
void run(int *p) { kernel<<<{1, 1}, {64, 32}>>>(p); }
// CHECK: :[[@LINE-1]]:{{.*}} block of {{.*}}2048 threads
