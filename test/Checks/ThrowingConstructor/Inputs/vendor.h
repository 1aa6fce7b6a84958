#pragma once

struct Vendor {
  Vendor(int n) : n(n) {
    if (n < 0)
      throw n;
  }
  int n;
};
