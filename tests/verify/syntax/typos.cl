// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -finclude-default-header -fdeclare-opencl-builtins -fsyntax-only -verify %s

struct Point { int x; };
void typos(global float *output, struct Point point, int length) { // expected-note {{'output' declared here}} expected-note {{'length' declared here}}
  outptu[0] = 1; // expected-error {{use of undeclared identifier 'outptu'; did you mean 'output'?}}
  output[0] = lenght; // expected-error {{use of undeclared identifier 'lenght'; did you mean 'length'?}}
  flaot value = 0; // expected-error {{use of undeclared identifier 'flaot'}}
  Point other; // expected-error {{must use 'struct' tag to refer to type 'Point'}}
  output[1] = (flot)length; // expected-error {{use of undeclared identifier 'flot'; did you mean 'float'?}}
  output[2] = (float)lengthz; // expected-error {{use of undeclared identifier 'lengthz'}}
  output[3] = (float2z)(1, 2); // expected-error {{use of undeclared identifier 'float2z'; did you mean 'float2'?}}
  point->x = 1; // expected-error {{member reference type 'struct Point' is not a pointer; did you mean to use '.'?}} expected-error {{expression is not assignable}}
  retrun; // expected-error {{use of undeclared identifier 'retrun'; did you mean 'return'?}}
}
// expected-note@*:* {{'float2' declared here}}
