// RUN: %check_cutidy %s %t --unfixed --checks=-*,cuda-throwing-constructor -- -std=c++17 -isystem %S/Inputs

#include <cstdio>
#include <stdexcept>
#include <string>
#include <vendor.h>

#define HD __host__ __device__

inline void atLeast(int n, int least) {
  const int spare = n - least;
  if (spare < 0)
    throw std::range_error("too few");
}

struct Sides {
  HD Sides(int n) : count(n) { atLeast(count, 3); }
  // CHECK: :[[@LINE-1]]:6: warning: constructor of 'Sides' may throw
  int count;
};

struct Shape : Sides {
  HD Shape(int corners) : Sides(corners - 1) {}
};

__global__ void alwaysFails(int *out) {
  int three = 3;
  *out = Shape(three).count;
  // CHECK: :[[@LINE-1]]:10: note: no fix: these arguments always fail the constructor's check
}

struct Span {
  const int *data;
  int size;
};

struct Triple {
  HD Triple(Span span) {
    // CHECK: :[[@LINE-1]]:6: warning: constructor of 'Triple' may throw
    if (span.size != 3)
      throw std::length_error("size");
  }
};

__global__ void alwaysShort(int *out) { Triple triple(Span{out, 2}); }
// CHECK: :[[@LINE-1]]:48: note: no fix: these arguments always fail

struct Named {
  Named(int n) : name("x") {
    // CHECK: :[[@LINE-1]]:3: warning: constructor of 'Named' may throw
    // CHECK: :[[@LINE-2]]:18: note: no fix: the constructor needs 'std::basic_string', which only the host has
    if (n < 0)
      throw n;
  }
  std::string name;
};

struct Log {
  Log(const char *path) : file(std::fopen(path, "w")) {
    // CHECK: :[[@LINE-1]]:3: warning: constructor of 'Log' may throw
    // CHECK: note: no fix: the constructor needs 'fopen'
    if (!file)
      throw std::runtime_error(path);
  }
  std::FILE *file;
};

__global__ void hostResources(int n) {
  Named named(n);
  Log log("a");
}

struct Strict {
  HD Strict(int n) {
    // CHECK: :[[@LINE-1]]:6: warning: constructor of 'Strict' may throw
    if (n < 0)
      throw n;
  }
};

__global__ void recovers(int *out) {
  try {
    Strict strict(*out);
  } catch (int) {
    // CHECK: :[[@LINE-1]]:5: note: no fix: this handler lets the program carry on
    *out = 0;
  }
}

__global__ void systemHeader(int *out) { *out = Vendor(*out).n; }
// CHECK: :[[@LINE-1]]:49: warning: constructor of 'Vendor' may throw
// CHECK: vendor.h:4:3: note: no fix: the class is in a system header
