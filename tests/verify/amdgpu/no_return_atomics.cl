// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -cl-std=CL2.0 -target-cpu gfx908 -emit-llvm-only -verify=silent %s
// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -cl-std=CL2.0 -target-cpu gfx90a -emit-llvm-only -verify=returning %s
// REQUIRES: semacheck
#define ADD(place) __builtin_amdgcn_global_atomic_fadd_f32(place, 1.0f)
kernel void discards(global float *sum) { ADD(sum); (void)ADD(sum); }
kernel void keeps(global float *sum) { float old = ADD(sum); sum[1] = old; } // silent-error {{initializing '__private float' with an expression of incompatible type 'void'}}
kernel void adds(global float *sum) { sum[1] = ADD(sum) + 1.0f; } // silent-error {{invalid operands to binary expression ('void' and 'float')}}
__attribute__((target("atomic-fadd-rtn-insts"))) float granted(global float *sum) { return ADD(sum); }
// returning-no-diagnostics
