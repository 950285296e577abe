// REQUIRES: semacheck
// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -fsyntax-only -verify-ignore-unexpected=note \
// RUN:   -x hip -fcuda-is-device -std=c++20 -Wdivergent-barrier -verify %s
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_runtime.h>

struct Where {
  unsigned block, thread;
  __device__ Where() : block(blockIdx.x), thread(threadIdx.x) {}
  __device__ bool leads() const { return thread == 0; }
  __device__ bool is_first_block() const { return block == 0; }
  __device__ void forget() { thread = 0; }
};

__global__ void classes() {
  Where w;
  if (w.is_first_block()) __syncthreads();
  if (w.leads()) __syncthreads(); // expected-warning {{only part}}
  w.forget();
  if (w.leads()) __syncthreads();
  dim3 size = blockDim, id = threadIdx;
  if (size.y) __syncthreads();
  if (id.y) __syncthreads(); // expected-warning {{only part}}
  int2 pair = make_int2(blockIdx.x, threadIdx.x);
  if (pair.x) __syncthreads();
}

__device__ void set(int &to, int from) { to = from; }
template <class F> __device__ void twice(F f) { f(); f(); }

__global__ void references(int n) {
  int a = 0, &alias = a;
  set(alias, threadIdx.x);
  if (a) __syncthreads(); // expected-warning {{only part}}
  set(a, n);
  if (a) __syncthreads();
  int t = threadIdx.x;
  twice([&] { if (n) __syncthreads(); });
  twice([&] { if (t) __syncthreads(); }); // expected-warning {{only part}}
  [&] { a = t; }();
  if (a) __syncthreads(); // expected-warning {{only part}}
}

__device__ void settle(float *shared) {
  shared[threadIdx.x] = threadIdx.x;
  __syncthreads();
  if (shared[0] > 0) __syncthreads();
}

template <int N> __global__ void waves(int *v) {
  __shared__ float s[N];
  settle(s);
  if (__syncthreads_or(v[threadIdx.x])) __syncthreads();
  if (__ballot(v[threadIdx.x])) __syncthreads();    // expected-warning {{only part}}
  if (__shfl(v[threadIdx.x], 0)) __syncthreads();   // expected-warning {{only part}}
  if (threadIdx.x) __builtin_amdgcn_s_barrier();    // expected-warning {{only part}}
  if (threadIdx.x) __syncwarp();
  auto block = cooperative_groups::this_thread_block();
  if (block.thread_rank()) block.sync();            // expected-warning {{only part}}
}
template __global__ void waves<64>(int *);
template __global__ void waves<128>(int *);
