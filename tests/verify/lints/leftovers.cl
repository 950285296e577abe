// REQUIRES: semacheck
// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -fsyntax-only -verify-ignore-unexpected=note \
// RUN:   -finclude-default-header -fdeclare-opencl-builtins -cl-std=CL2.0 -target-cpu gfx1100 -verify %s \
// RUN:   -Wnvidia-only -Wlane-conversion -Winline-no-definition
float __nv_fast_expf(float);
int __nv_own(int x) { return x; }
static float unused(float x) { return __nv_fast_expf(x); }

kernel void nvidia(global float *v) {
  v[0] = __nv_fast_expf(v[0]) + __nv_own(1); // expected-warning {{'__nv_fast_expf' exists only}}
  int lane;
  __asm__("mov.u32 %0, %%laneid;" : "=r"(lane)); // expected-warning {{'mov.u32' is PTX}}
  __asm__("{ .reg .pred p;\n bar.sync 0; }");    // expected-warning {{'bar.sync' is PTX}}
  __asm__(".set n, 1\nloop.a: v_mov_b32 %0, 1.0 ; see a.b" : "=v"(lane));
  if (0) __asm__("membar.gl;");
}

kernel void lanes(global float *f, global long *l, global int *i, double d) {
  f[0] = __builtin_amdgcn_readfirstlane(f[0]);    // expected-warning {{'float' is converted}}
  l[0] = __builtin_amdgcn_readlane(l[0], 1);      // expected-warning {{'long' is converted}}
  f[1] = __builtin_amdgcn_ds_swizzle(d, 31);      // expected-warning {{'double' is converted}}
  int cut = f[2];                                 // expected-warning {{'float' is converted}}
  f[2] = __builtin_amdgcn_ds_permute(4, cut);
  i[0] = __builtin_amdgcn_readfirstlane((int)f[3]);
  i[1] = __builtin_amdgcn_readfirstlane(get_local_id(0) / 64);
  i[2] = __builtin_amdgcn_ds_bpermute(f[4], i[2]);
  f[5] = __builtin_amdgcn_mov_dpp(f[5], 1, 15, 15, false);
}

kernel void halves(global int *i, long wide) {
  i[0] = __builtin_amdgcn_readfirstlane(wide);
  i[1] = __builtin_amdgcn_readfirstlane(wide >> 32);
}

inline int lonely(int x) { return x; } // expected-warning {{no external definition}}
inline int never_called(int x) { return x; }
inline int declared(int x) { return x; }
int declared(int x);
extern inline int external(int x) { return x; }
__attribute__((always_inline)) inline int forced(int x) { return x; }
kernel void calls(global int *v) { v[0] = lonely(1) + declared(2) + external(3) + forced(4); }
