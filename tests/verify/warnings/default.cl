// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -finclude-default-header -fdeclare-opencl-builtins -fsyntax-only -verify %s

enum Side { LEFT, RIGHT };
int warns(int a, int b, enum Side side, const global uint *counts) {
  char small = 300; // expected-warning {{implicit conversion from 'int' to 'char' changes value from 300 to 44}}
  int whole = 1.5f; // expected-warning {{implicit conversion from 'float' to 'int' changes value from 1.5 to 1}}
  int row[4]; // expected-note {{array 'row' declared here}}
  row[4] = a / 0; // expected-warning {{array index 4 is past the end of the array (that has type '__private int[4]')}} expected-warning {{division by zero is undefined}}
  if (a = b) a == b; // expected-warning {{using the result of an assignment as a condition without parentheses}} expected-note {{place parentheses around the assignment to silence this warning}} expected-note {{use '==' to turn this assignment into an equality comparison}} expected-warning {{equality comparison result unused}} expected-note {{use '=' to turn this equality comparison into an assignment}}
  if (a & b == 1); // expected-warning {{& has lower precedence than ==; == will be evaluated first}} expected-note {{place parentheses around the '==' expression to silence this warning}} expected-note {{place parentheses around the & expression to evaluate it first}} expected-warning {{if statement has empty body}} expected-note {{put the semicolon on a separate line to silence this warning}}
  a = a << 1 + b; // expected-warning {{operator '<<' has lower precedence than '+'; '+' will be evaluated first}} expected-note {{place parentheses around the '+' expression to silence this warning}}
  global int *other = counts; // expected-warning {{initializing '__global int *__private' with an expression of type 'const __global uint *__private' (aka 'const __global unsigned int *__private') converts between pointers to integer types with different sign}}
  sqrt(1.0f); // expected-warning {{ignoring return value of function declared with const attribute}}
  switch (side) { case LEFT: return small + whole; } // expected-warning {{enumeration value 'RIGHT' not handled in switch}}
} // expected-warning {{non-void function does not return a value in all control paths}}
