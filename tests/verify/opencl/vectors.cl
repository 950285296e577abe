// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -finclude-default-header -fdeclare-opencl-builtins -fsyntax-only -verify %s

void vectors(float4 f, int4 i, float2 h, float s, double wide) {
  f = (float4)(h, h);
  f = (float4)(h, s); // expected-error {{too few elements in vector initialization (expected 4 elements, have 3)}}
  f = (float4)(f, f, f, f); // expected-error {{too many elements in vector initialization (expected 4 elements, have 16)}}
  f = f + i; // expected-error {{implicit conversions between vector types ('float4' (vector of 4 'float' values) and 'int4' (vector of 4 'int' values)) are not permitted}}
  f = f * wide; // expected-error {{scalar operand type has greater rank than the type of the vector element. ('float4' (vector of 4 'float' values) and 'double')}}
  f = i; // expected-error {{assigning to '__private float4' (vector of 4 'float' values) from incompatible type '__private int4' (vector of 4 'int' values)}}
  f = (float4)i; // expected-error {{invalid conversion between ext-vector type 'float4' (vector of 4 'float' values) and 'int4' (vector of 4 'int' values)}}
  f.xx = h; // expected-error {{vector is not assignable (contains duplicate components)}}
  s = h.z; // expected-error {{vector component access exceeds type '__private float2' (vector of 2 'float' values)}}
  s = f.q; // expected-error {{illegal vector component name 'q'}}
  s = f.float8; // expected-error {{illegal vector component name 'l'}}
  s = f.f; // expected-error {{vector component access exceeds type '__private float4' (vector of 4 'float' values)}}
  h = f.s01 + f.hi + f.even;
  i = f < f ? i : i << 2;
  f = f % f; // expected-error {{invalid operands to binary expression ('__private float4' (vector of 4 'float' values) and '__private float4')}}
  s = as_float(h); // expected-error {{invalid reinterpretation: sizes of 'float' and '__private float2' (vector of 2 'float' values) must match}}
  (void)&f.x; // expected-error {{address of vector element requested}}
}
