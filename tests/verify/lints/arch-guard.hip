// REQUIRES: semacheck
// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -fsyntax-only -verify-ignore-unexpected=note \
// RUN:   -x hip -fcuda-is-device -std=c++20 -Warch-guard -target-cpu gfx90a -verify %s
#include <hip/hip_runtime.h>

#if defined(__gfx9O8__) // expected-warning {{did you mean '__gfx908__'}}
#elif __gfx942          // expected-warning {{did you mean '__gfx942__'}}
#elif __GFX1100__       // expected-warning {{did you mean '__gfx1100__'}}
#elif __gfx11__         // expected-warning {{did you mean '__GFX11__'}}
#elif __gfx11000__      // expected-warning {{did you mean '__gfx1100__'}}
#elif __gfx1300__ || __gfx1170__ || __gfx1202__ || __gfx960__ || __GFX13__ || __gfx94__
#endif
#ifdef __gfx1200__
#define __gfx12__
#define HAS_WMMA 1
#else
#define HAS_WMMA 0
#endif
#ifdef __gfx12__
#endif

__device__ void no_code() { printf("no code\n"); __builtin_trap(); }

__global__ void stub(int *v) { // expected-warning {{only traps}}
#ifdef __GFX11__
  v[0] = 1;
#else
  (void)v;
  no_code();
#endif
}

__global__ void folded(int *v) { // expected-warning {{is empty}}
  int t = threadIdx.x;
  if constexpr (HAS_WMMA) v[t] = 1;
}

#ifdef __gfx942__
__global__ void twin(int *v) { v[0] = 1; }
#else
__global__ void twin(int *v) {} // expected-warning {{is empty}}
#endif

__global__ void meant_empty() {}

__global__ void debug_only(int *v) {
#ifdef DEBUG
  v[0] = 1;
#endif
}

__global__ void with_fallback(int *v) {
#if __CUDA_ARCH__ >= 800
  v[0] = 1;
#endif
  v[1] = 2;
}

#ifdef __gfx90a__
constexpr int tile = 64;
#else
constexpr int tile = 32;
#endif
template <int N> __global__ void tiled(int *v) { v[0] = N; }
template <int N> __global__ void inside(int *v) { v[0] = N * tile; }

void host(int *v) {
  tiled<2 * tile><<<1, 1>>>(v); // expected-warning {{the host launches 'tiled<64>', but this GPU gets 'tiled<128>'}}
  inside<2><<<1, 1>>>(v);
}
