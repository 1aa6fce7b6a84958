// RUN: %check_cutidy %s %t --unfixed -- -std=c++17
#include <utility>
#include <vector>

__global__ void lastUse(int *out) {
  std::vector<int> from{1, 2};
  // CHECK: :[[@LINE-1]]:20: warning: 'std::vector' is constructed in device code
  std::vector<int> to = std::move(from);
  *out = to[1];
}

__global__ void usedAfterwards(int *out) {
  std::vector<int> from{1, 2};
  // CHECK: :[[@LINE-1]]:20: warning:
  // CHECK: :[[@LINE+1]]:25: note: no fix: the container may be used after this move
  std::vector<int> to = std::move(from);
  *out = to[1] + from.size();
}

__global__ void movedInEachTurn(int *out) {
  std::vector<int> from{1, 2};
  // CHECK: :[[@LINE-1]]:20: warning:
  // CHECK: :[[@LINE+2]]:27: note: no fix: the container may be used after this move
  for (int i = 0; i < 2; ++i) {
    std::vector<int> to = std::move(from);
    out[i] = to.size();
  }
}

__global__ void seenThroughPointer(int *out) {
  std::vector<int> from{1, 2};
  // CHECK: :[[@LINE-1]]:20: warning:
  // CHECK: :[[@LINE+1]]:8: note: no fix: 'first' would not follow its elements in a move
  int *first = from.data();
  std::vector<int> to = std::move(from);
  *first = 3;
  *out = to[0];
}
