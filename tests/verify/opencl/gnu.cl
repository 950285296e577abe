// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -fsyntax-only -verify %s

enum Wide { HIGH = 1UL << 40 };
_Static_assert(sizeof(enum Wide) == 8, "");
struct Packet { union { int whole; struct { short low, high; }; }; };
int gnu(struct Packet packet, int key) {
  __typeof__(packet.low) copy = ({ short sum = packet.low + packet.high; sum; });
  switch (key) {
  case 1 ... 4: return copy; // expected-error {{duplicate case value '3'}}
  case 3: return 0; // expected-note {{previous case defined here}}
  }
  return packet.middle; // expected-error {{no member named 'middle' in 'struct Packet'}}
}

typedef union { int *whole; float *real; } Number __attribute__((transparent_union));
void takes_number(Number number); // expected-note {{passing argument to parameter 'number' here}}
void passes_members(int *whole, char *text) {
  takes_number(whole);
  takes_number(0);
  takes_number(text); // expected-error {{to parameter of incompatible type 'Number'}}
}

extern inline __attribute__((gnu_inline)) int replaced(int x) { return x; }
int replaced(int x) { return x + 1; }
int old_style(a) int a; { return a; } // expected-warning {{a function definition without a prototype is deprecated}}
