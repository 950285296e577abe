// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -fsyntax-only -verify %s

void assembly(int value) {
  __asm__ volatile("v_mov_b32 %0, %1" : "=v"(value) : "s"(value));
  __asm__ volatile("v_mov_b32 %0, 0" : "={v[0:1]}"(value));
  __asm__ volatile("v_mov_b32 %0, 0" : "=z"(value)); // expected-error {{invalid output constraint '=z' in asm}}
  __asm__ volatile("v_mov_b32 %0, %2" : "=v"(value) : "v"(value)); // expected-error {{invalid operand number in inline asm string}}
  __asm__ volatile("v_mov_b32 %0, 0" : "=v"(value + 1)); // expected-error {{invalid lvalue in asm output}}
  __asm__ volatile("s_nop 0" ::: "eax"); // expected-error {{unknown register name 'eax' in asm}}
}
