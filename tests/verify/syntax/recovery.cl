// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -finclude-default-header -fdeclare-opencl-builtins -fsyntax-only -verify %s

enum Kind { FIRST, SECOND } // expected-error {{expected ';' after enum}}
typedef int Index;
void no_semicolon(void) { int first = 1 } // expected-error {{expected ';' at end of declaration}}
void slips(global int *out, float2 pair, int first) {
  out[0] = (first + 2; // expected-error {{expected ')'}} expected-note {{to match this '('}}
  out[1] = min(first 2); // expected-error {{expected ')'}} expected-note {{to match this '('}}
  kernel[0] = 1; // expected-error {{expected expression}}
  global[0] = 1; // expected-error {{expected identifier or '('}}
  pair = (float2(first, first); // expected-error {{type-id cannot have a name}} expected-error 2 {{expected ')'}} expected-note 2 {{to match this '('}} expected-error {{expected expression}}
  for (int i = 0; i < 4, i++) {} // expected-warning {{relational comparison result unused}} expected-error {{expected ';' in 'for' statement specifier}}
  if (first) { out[2] = 1 } // expected-error {{expected ';' after expression}}
  switch (first) { case 1; break; default break; } // expected-error {{expected ':' after 'case'}} expected-error {{expected ':' after 'default'}}
}
