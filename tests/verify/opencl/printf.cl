// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -finclude-default-header -fdeclare-opencl-builtins -fsyntax-only -verify %s

kernel void prints(int count, float4 colour, global char *text) {
  printf("%d %v4hlf\n", count, colour);
  printf("%f\n", count); // expected-warning {{format specifies type 'double' but the argument has type 'int'}}
  printf("%d %d\n", count); // expected-warning {{more '%' conversions than data arguments}}
  printf("done\n", count); // expected-warning {{data argument not used by format string}}
  printf("%v2hlf\n", colour); // expected-warning {{format specifies type 'float __attribute__((ext_vector_type(2)))' but the argument has type 'float4' (vector of 4 'float' values)}}
  printf("%y\n", count); // expected-warning {{invalid conversion specifier 'y'}}
}
