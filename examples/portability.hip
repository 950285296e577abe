// Kernels that each build for only some GPUs.
#include <hip/hip_runtime.h>

using half4 = _Float16 __attribute__((ext_vector_type(4)));
using half16 = _Float16 __attribute__((ext_vector_type(16)));
using float4v = float __attribute__((ext_vector_type(4)));
using float8v = float __attribute__((ext_vector_type(8)));
using double4v = double __attribute__((ext_vector_type(4)));

__global__ void scale(float *v, float by) { v[threadIdx.x] *= by; }

__global__ void mfma_half(const half4 *a, float4v *c) {
  *c = __builtin_amdgcn_mfma_f32_16x16x16f16(a[0], a[1], *c, 0, 0, 0);
}

__global__ void mfma_double(const double *a, double4v *c) {
#if __has_builtin(__builtin_amdgcn_mfma_f64_16x16x4f64)
  *c = __builtin_amdgcn_mfma_f64_16x16x4f64(a[0], a[1], *c, 0, 0, 0);
#else
  *c += a[0] * a[1];
#endif
}

__global__ void wmma_half(const half16 *a, float8v *c) {
  *c = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(a[0], a[1], *c);
}

template <int N> __global__ void transpose(float *v) {
  __shared__ float tile[N][N];
  tile[threadIdx.y][threadIdx.x] = v[threadIdx.y * N + threadIdx.x];
  __syncthreads();
  v[threadIdx.y * N + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
}
template __global__ void transpose<64>(float *);
template __global__ void transpose<160>(float *);
