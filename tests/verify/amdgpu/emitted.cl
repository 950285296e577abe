// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -target-cpu gfx900 -emit-llvm-only -verify=lacks %s
// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -target-cpu gfx906 -emit-llvm-only -verify=has %s
// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -target-cpu gfx900 -fsyntax-only -verify=has %s

#define DOT(x) __builtin_amdgcn_sdot4(x, x, x, false)
static int unused(int x) { return DOT(x); }
static int reached(int x) { return DOT(x); } // lacks-error {{'__builtin_amdgcn_sdot4' needs target feature dot1-insts}}
__attribute__((target("dot1-insts"))) static int granted(int x) { return DOT(x); }
kernel void entry(global int *out, int n) {
  if (0) out[0] = DOT(n);
  out[1] = 0 && DOT(n);
  while (0) out[2] = DOT(n); // lacks-error {{'__builtin_amdgcn_sdot4' needs target feature dot1-insts}}
  out[3] = reached(n) + granted(n);
  return;
  out[4] = DOT(n);
}
// has-no-diagnostics
