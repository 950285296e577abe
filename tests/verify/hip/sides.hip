// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -target-cpu gfx90a -x hip -fcuda-is-device -std=c++20 \
// RUN:   -fsyntax-only -verify -verify-ignore-unexpected=note %s
#include "attributes.h"

int on_host();
int host_variable;
__global__ void kernel(int *v);
__global__ int with_result(); // expected-error {{must have void return type}}
struct Member { __global__ void run(); }; // expected-error {{must be a free function or static member function}}
__shared__ int started = 1; // expected-error {{initialization is not supported for __shared__ variables}}
__host__ __device__ inline int never_emitted() { return on_host(); }
__host__ int either();
__device__ float either();
constexpr int both(int x) { return x + 1; }

__device__ void calls(int *v) {
  v[0] = on_host();     // expected-error {{no matching function for call to 'on_host'}}
  v[1] = host_variable; // expected-error {{reference to __host__ variable 'host_variable' in __device__ function}}
  static_assert(sizeof(either()) == sizeof(float) && both(1) == 2);
  throw 1;              // expected-error {{cannot use 'throw' in __device__ function}}
}

#pragma clang force_cuda_host_device begin
int forced() { return 1; }
template <class T> T forced_template(T value) { return value; }
#pragma clang force_cuda_host_device end
template <class T> T after_forcing(T value) { return value; } // expected-note {{call to __host__ function}}
__device__ int uses_forced() {
  return forced() + forced_template(1) + after_forcing(1); // expected-error {{no matching function for call to 'after_forcing'}}
}
#pragma clang force_cuda_host_device end // expected-error {{force_cuda_host_device end pragma without matching}}
