// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -fsyntax-only -verify %s

#pragma STDC FENV_ACCESS ON // expected-warning {{'#pragma FENV_ACCESS' is not supported on this target - ignored}}
void loops(int count) {
#pragma unroll 4
  for (int i = 0; i < count; i++) {}
#pragma unroll -1 // expected-error {{invalid value '-1'; must be positive}}
  for (int i = 0; i < count; i++) {}
#pragma clang loop unroll(sometimes) // expected-error {{invalid argument; expected 'enable', 'full' or 'disable'}}
  while (count) {}
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wunused-value"
  count + 1;
#pragma clang diagnostic pop
  count + 1; // expected-warning {{expression result unused}}
#pragma nounroll
  count = 0; // expected-error {{expected a for, while, or do-while loop to follow '#pragma nounroll'}}
#pragma clang fp contract(fast) // expected-error {{'#pragma clang fp' can only appear at file scope or at the start of a compound statement}}
}
