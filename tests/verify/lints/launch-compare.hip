// REQUIRES: semacheck
// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -fsyntax-only -verify-ignore-unexpected=note \
// RUN:   -x hip -fcuda-is-device -std=c++20 -Wtautological-launch-compare -verify %s
#include <hip/hip_runtime.h>
__device__ int thread() { return threadIdx.x; }

__global__ void operators(int *v, unsigned n) {
  v[0] = threadIdx.x <= blockDim.x; // expected-warning {{always true}}
  v[1] = blockDim.y > threadIdx.y;  // expected-warning {{always true}}
  v[2] = threadIdx.z >= blockDim.z; // expected-warning {{always false}}
  v[3] = gridDim.x < blockIdx.x;    // expected-warning {{always false}}
  v[4] = gridDim.x != blockIdx.x;   // expected-warning {{always true}}
  v[5] = __builtin_amdgcn_workitem_id_x() < __builtin_amdgcn_workgroup_size_x(); // expected-warning {{always true}}
  v[6] = thread() == blockDim.x;    // expected-warning {{always false}}
  v[7] = threadIdx.x < blockDim.y || threadIdx.x < gridDim.x || blockIdx.x < blockDim.x;
  v[8] = threadIdx.x < blockDim.x - 1 || threadIdx.x + 1 < blockDim.x || threadIdx.x < 1024;
}

__global__ void variables(int *v, unsigned n) {
  int id = threadIdx.x, size = blockDim.x;
  if (id < size) v[0] = 0; // expected-warning {{always true}}
  for (int i = id; i < size; i += n) v[i] = 0;
  if (n) id += n;
  if (id < size) v[1] = 0;
}

__global__ __launch_bounds__(256) void bounded(int *v) {
  v[0] = threadIdx.x < 256; // expected-warning {{at most 256}}
  v[1] = threadIdx.x < 255 || blockDim.x == 256;
}
