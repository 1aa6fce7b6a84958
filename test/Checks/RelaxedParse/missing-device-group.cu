// A function that lacks its annotation is reported when its only device code is
// that of a cooperative group.
//
// RUN: not %cutidy --config={} %s 2> %t.log | FileCheck %s --implicit-check-not=warning:
// RUN: not grep error %t.log

#include <cooperative_groups.h>
namespace cg = cooperative_groups;

void byMember(cg::thread_block &block) { block.sync(); }
// The host has a `sync` too, in <unistd.h>.
void byFunction(cg::thread_block block) { cg::sync(block); }

__global__ void kernel() {
  cg::thread_block block = cg::this_thread_block();
  byMember(block);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'byMember'
  byFunction(block);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'byFunction'
}
