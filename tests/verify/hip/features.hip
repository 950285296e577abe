// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -target-cpu gfx90a -x hip -fcuda-is-device -std=c++20 \
// RUN:   -emit-llvm-only -verify -verify-ignore-unexpected=note %s
#include "attributes.h"

template <bool Wide> __device__ unsigned swap(unsigned x) {
  if constexpr (Wide) return __builtin_amdgcn_permlane64(x);
  else return __builtin_amdgcn_mov_dpp8(x, 1); // expected-error {{needs target feature gfx10-insts}}
}
static __device__ unsigned unused(unsigned x) { return __builtin_amdgcn_permlane64(x); }

__global__ void kernel(unsigned *v, float *f) {
  v[0] = swap<false>(v[0]);
  f[1] = __builtin_amdgcn_global_atomic_fadd_f32(f, 1.0f);
}
