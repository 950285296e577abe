// The types of the OpenCL C standard that are no keywords.

#ifndef __opencl_c_generic_address_space
#define __opencl_c_named_address_space_builtins 1
#endif
#if defined(cl_khr_subgroups) || defined(cl_intel_subgroups) || defined(__opencl_c_subgroups)
#define __opencl_subgroup_builtins 1
#endif

typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
typedef unsigned long size_t, uintptr_t;
typedef long ptrdiff_t, intptr_t;
typedef uint cl_mem_fence_flags;

#define __VECTOR(T, N) typedef T T##N __attribute__((ext_vector_type(N)));
#define __VECTORS(T) __VECTOR(T, 2) __VECTOR(T, 3) __VECTOR(T, 4) __VECTOR(T, 8) __VECTOR(T, 16)
__VECTORS(char) __VECTORS(uchar) __VECTORS(short) __VECTORS(ushort)
__VECTORS(int) __VECTORS(uint) __VECTORS(long) __VECTORS(ulong) __VECTORS(float)
#ifdef cl_khr_fp16
__VECTORS(half)
#endif
#ifdef cl_khr_fp64
__VECTORS(double)
#endif
#undef __VECTORS
#undef __VECTOR

#if __OPENCL_C_VERSION__ >= 120
int printf(__constant const char *st, ...) __attribute__((format(printf, 1, 2)));
#endif

#if __OPENCL_C_VERSION__ >= 200
typedef int kernel_enqueue_flags_t, clk_profiling_info;

typedef enum memory_scope {
  memory_scope_work_item = 0,
  memory_scope_work_group = 1,
  memory_scope_device = 2,
#ifdef __opencl_c_atomic_scope_all_devices
  memory_scope_all_svm_devices = 3,
#if __OPENCL_C_VERSION__ >= 300
  memory_scope_all_devices = 3,
#endif
#endif
#ifdef __opencl_subgroup_builtins
  memory_scope_sub_group = 4,
#endif
} memory_scope;

typedef enum memory_order {
  memory_order_relaxed = 0,
  memory_order_acquire = 2,
  memory_order_release = 3,
  memory_order_acq_rel = 4,
#ifdef __opencl_c_atomic_order_seq_cst
  memory_order_seq_cst = 5,
#endif
} memory_order;

#ifdef __opencl_c_device_enqueue
typedef struct {
  unsigned int workDimension;
  size_t globalWorkOffset[3], globalWorkSize[3], localWorkSize[3];
} ndrange_t;
#endif
#endif
