// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -Wall -fsyntax-only -verify %s

static int never_called(void) { return 0; } // expected-warning {{unused function 'never_called'}}
int flows(int n) {
  int idle, stored, unset, sometimes; // expected-warning {{unused variable 'idle'}} expected-warning {{variable 'stored' set but not used}} expected-note {{initialize the variable 'unset' to silence this warning}} expected-note {{initialize the variable 'sometimes' to silence this warning}}
  stored = 1;
  if (n) sometimes = 1; // expected-warning {{variable 'sometimes' is used uninitialized whenever 'if' condition is false}} expected-note {{remove the 'if' if its condition is always true}}
  n += unset; // expected-warning {{variable 'unset' is uninitialized when used here}}
  n += sometimes; // expected-note {{uninitialized use occurs here}}
  for (int sum; n; n--) sum += n; // expected-warning {{variable 'sum' set but not used}} expected-warning {{variable 'sum' is uninitialized when used here}} expected-note {{initialize the variable 'sum' to silence this warning}}
idle_label: // expected-warning {{unused label 'idle_label'}}
  return n && n > 2 || n; // expected-warning {{'&&' within '||'}} expected-note {{place parentheses around the '&&' expression to silence this warning}}
}
