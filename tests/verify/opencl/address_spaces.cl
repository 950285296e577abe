// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -cl-std=CL1.2 -fsyntax-only -verify %s

int outside; // expected-error {{program scope variable must reside in constant address space}}
constant int unset; // expected-error {{variable in constant address space must be initialized}}
void helper(global int *g, local int *l, constant int *c) {
  local int scratch; // expected-error {{non-kernel function variable cannot be declared in local address space}}
  global int shared; // expected-error {{function scope variable cannot be declared in global address space}}
  g = l; // expected-error {{assigning '__local int *__private' to '__global int *__private' changes address space of pointer}}
  l = (local int *)g; // expected-error {{casting '__global int *' to type '__local int *' changes address space of pointer}}
  *c = 1; // expected-error {{read-only variable is not assignable}}
  int *p = g; // expected-error {{initializing '__private int *__private' with an expression of type '__global int *__private' changes address space of pointer}}
  (void)(g == l); // expected-error {{comparison between  ('__global int *' and '__local int *') which are pointers to non-overlapping address spaces}}
  (void)(1 ? g : l); // expected-error {{conditional operator with the second and third operands of type  ('__global int *' and '__local int *') which are pointers to non-overlapping address spaces}}
  (void)(local double)g; // expected-error {{pointer cannot be cast to type 'double'}}
}
kernel void entry(int *plain, global int *global *nested, global local int *twice) { // expected-error {{multiple address spaces specified for type}} expected-error {{pointer arguments to kernel functions must reside in '__global', '__constant' or '__local' address space}} expected-error {{kernel parameter cannot be declared as a pointer to a pointer}}
  local int fine;
  local int set = 1; // expected-error {{'__local' variable cannot have an initializer}}
  { local int inner; } // expected-error {{variables in the local address space can only be declared in the outermost scope of a kernel function}}
}
