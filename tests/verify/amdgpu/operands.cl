// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -cl-std=CL2.0 -target-cpu gfx90a -fsyntax-only -verify %s

void operands(int value, global int *memory, local int *lds, constant char *scope) {
  __builtin_amdgcn_s_sleep(value); // expected-error {{argument to '__builtin_amdgcn_s_sleep' must be a constant integer}}
  __builtin_amdgcn_s_sleep(1, 2); // expected-error {{too many arguments to function call, expected 1, have 2}}
  __builtin_amdgcn_fence(__ATOMIC_RELAXED, "workgroup"); // expected-warning {{memory order argument to atomic operation is invalid}}
  __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, scope); // expected-error {{expression is not a string literal}}
  __builtin_amdgcn_global_load_lds(memory, lds, 3, 0, 0); // expected-error {{invalid size value}} expected-note {{size must be 1, 2, or 4}}
  *memory = __builtin_amdgcn_update_dpp(value, 1.0f, 0, 0, 0, false); // expected-error {{arguments are of different types ('__private int' vs 'float')}}
  *memory = __builtin_amdgcn_readfirstlan(value); // expected-error {{use of undeclared identifier '__builtin_amdgcn_readfirstlan'}}
}
