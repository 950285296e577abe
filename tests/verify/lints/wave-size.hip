// REQUIRES: semacheck
// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -fsyntax-only -verify-ignore-unexpected=note \
// RUN:   -x hip -fcuda-is-device -std=c++20 -Wwave-size -target-cpu gfx90a -verify=wide %s
// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -fsyntax-only -verify-ignore-unexpected=note \
// RUN:   -x hip -fcuda-is-device -std=c++20 -Wwave-size -target-cpu gfx1100 -verify=narrow %s
#include <hip/hip_runtime.h>

#if __AMDGCN_WAVEFRONT_SIZE__ == 32 // narrow-warning {{was removed}}
#endif
#if defined(__AMDGCN_WAVEFRONT_SIZE) && __AMDGCN_WAVEFRONT_SIZE > 32 // wide-warning {{was removed}}
#endif
#ifdef __AMDGCN_WAVEFRONT_SIZE // wide-warning {{was removed}}
#define LANES __AMDGCN_WAVEFRONT_SIZE
#else
#define LANES 32
#endif
#ifndef __AMDGCN_WAVEFRONT_SIZE
#define WIDTH warpSize
#endif

__device__ auto votes(int p) { return __ballot(p); }
__device__ int narrow_count(int p) { return __popc(__ballot(p)); }

__global__ void ballots(int *v) {
  v[0] = __popc(__ballot(v[0]));       // wide-warning {{narrowed}}
  auto all = votes(v[1]);
  v[1] = (unsigned)(all & ~1ull);      // wide-warning {{narrowed}}
  v[2] = __popcll(all) + (all != 0) + (all & 1);
  if (warpSize == 32) v[3] = narrow_count(v[3]);
  v[4] = warpSize == 64 ? __popcll(all) : __popc(all);
}

__global__ void halves(unsigned *v) {
  auto all = __ballot(v[0]);
  v[0] = all;
  v[1] = all >> 32;
}

__device__ int total(int x) {
  for (int d = 16; d > 0; d /= 2) x += __shfl_down(x, d);
  return x;
}

__global__ void thirty_two(int *v) {
  const int n = 32;
  int lane = threadIdx.x % n, x = total(v[threadIdx.x]); // wide-warning {{wave of 32}}
  if (lane == 0) atomicAdd(v, x);
}

__global__ void sixty_four(int *v) {
  v[threadIdx.x] = __shfl(v[threadIdx.x], 63 - (threadIdx.x & 63)); // narrow-warning {{wave of 64}}
}

__global__ void with_width(int *v) {
  if (threadIdx.x % 32 == 0) v[0] = __shfl_down(v[1], 16, 32);
}

__global__ void with_real_size(int *v) {
  constexpr int WARP_SIZE = 32; // Only the width of a tile.
  int x = total(v[threadIdx.x % WARP_SIZE]);
  if (threadIdx.x % warpSize == 0) v[0] = x;
}

__device__ void last_steps(volatile float *s, int t) {
  s[t] += s[t + 64];
  s[t] += s[t + 32]; // narrow-warning {{64 lanes run in step}}
  s[t] += s[t + 16];
}

__global__ void unrolled(float *v) {
  __shared__ float s[256];
  int t = threadIdx.x;
  s[t] = v[t];
  __syncthreads();
  for (int k = blockDim.x / 2; k > 64; k /= 2) {
    if (t < k) s[t] += s[t + k];
    __syncthreads();
  }
  if (t < 64) last_steps(s, t);
  v[0] = s[0];
}

__global__ void rolled(float *v) {
  extern __shared__ volatile float s[];
  int t = threadIdx.x;
  s[t] = v[t];
  for (int k = 32; k > 0; k >>= 1)
    if (t < k) s[t] += s[t + k]; // narrow-warning {{64 lanes run in step}}
}

template <int Wave> __global__ void picked_by_host(float *v) {
  extern __shared__ volatile float s[];
  for (int k = Wave; k > 0; k >>= 1)
    if (threadIdx.x < k) s[threadIdx.x] += s[threadIdx.x + k];
}
template __global__ void picked_by_host<32>(float *);
template __global__ void picked_by_host<64>(float *);

__global__ void within_32(float *v) {
  __shared__ volatile float s[64];
  int t = threadIdx.x;
  s[t] = v[t];
  __syncthreads();
  for (int k = 32; k > 0; k >>= 1)
    if (t < k) s[t] += s[t + k];
}
