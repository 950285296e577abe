#include <hip/hip_runtime.h>

__global__ void total(float *out, const float *in, unsigned n) {
  __shared__ float part[256];
  unsigned id = threadIdx.x, first = blockIdx.x * blockDim.x;
  part[id] = first + id < n ? in[first + id] : 0;
  for (unsigned step = blockDim.x / 2; step > 0; step /= 2) {
    __syncthreads();
    if (id < step) part[id] += part[id + step];
  }
  if (id == 0) out[blockIdx.x] = part[0];
}
