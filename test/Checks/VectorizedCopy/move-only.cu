// RUN: %check_cutidy %s %t -- -std=c++17

// Inside the host's library, Clang finds only the deleted copy assignment.
#include <algorithm>

struct Token {
  __device__ Token &operator=(Token &&other) {
    id = other.id;
    other.id = -1;
    return *this;
  }
  int id;
};

__global__ void shift(Token *tokens, int n) {
  std::move(tokens + 1, tokens + n, tokens);
  // CHECK: :[[@LINE-1]]:3: warning: 'std::move' cannot run on the device
}
