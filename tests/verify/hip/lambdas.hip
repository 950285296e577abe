// REQUIRES: semacheck
// Clang goes on to reject the use of the broken lambda.
// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -target-cpu gfx90a -x hip -fcuda-is-device -std=c++20 \
// RUN:   -fsyntax-only -verify -verify-ignore-unexpected=note %s
#include "attributes.h"

template <class F> __device__ int apply(F f) { return f(1); }

__global__ void kernel(int *v, int n) {
  v[0] = apply([=](auto x) { return x + n; });
  v[1] = [] { return n; }();  // expected-error {{cannot be implicitly captured}}
  [=] { n = 1; }();           // expected-error {{captured by copy in a non-mutable lambda}}
  auto broken = [](int x) { return nowhere; }; // expected-error {{undeclared identifier 'nowhere'}}
  v[2] = apply(broken);
}
