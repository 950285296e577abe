// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -cl-std=CL2.0 -fsyntax-only -verify %s

global int counter;
void takes(int *any); // expected-note {{passing argument to parameter 'any' here}}
void calls(global int *g, local int *l, constant int *c, int *any) {
  static int kept;
  takes(g);
  takes(l);
  takes(c); // expected-error {{passing '__constant int *__private' to parameter of type '__generic int *' changes address space of pointer}}
  g = any; // expected-error {{assigning '__generic int *__private' to '__global int *__private' changes address space of pointer}}
  g = (global int *)any;
  g = to_global(any);
  l = to_global(any); // expected-error {{assigning '__global int *' to '__local int *__private' changes address space of pointer}}
}
