// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -fsyntax-only -verify %s

int statements(int key) {
  break; // expected-error {{'break' statement not in loop or switch statement}}
  goto nowhere; // expected-error {{use of undeclared label 'nowhere'}}
  switch (key) { case 1: case 1: default: default:; } // expected-error {{multiple default labels in one switch}} expected-note 2 {{previous case defined here}} expected-error {{duplicate case value '1'}}
  switch (1.0f) {} // expected-error {{statement requires expression of integer type ('float' invalid)}}
  int key2, key2; // expected-error {{redefinition of 'key2'}} expected-note {{previous definition is here}}
  return; // expected-error {{non-void function 'statements' should return a value}}
}
void nothing(void) { return 1; } // expected-error {{void function 'nothing' should not return a value}}
int declared(int); // expected-note {{previous declaration is here}}
float declared(int); // expected-error {{conflicting types for 'declared'}}
