// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -fsyntax-only -verify %s

struct Point { int x, y; };
constant struct Point corners[2] = { { .x = 1, .y = 2 }, [1].y = 3 };
constant int too_many[2] = { 1, 2, 3 }; // expected-warning {{excess elements in array initializer}}
constant struct Point misspelt = { .z = 1 }; // expected-error {{field designator 'z' does not refer to any field in type '__constant struct Point'}}
constant char text[3] = "long text"; // expected-warning {{initializer-string for char array is too long}}
int varying(void);
constant int late = varying(); // expected-error {{initializer element is not a compile-time constant}}
void sizes(int count) {
  int runtime[count]; // expected-error {{variable length arrays are not supported in OpenCL}}
  int negative[-1]; // expected-error {{'negative' declared as an array with a negative size}}
  int unsized[]; // expected-error {{definition of variable with array type needs an explicit size or an initializer}}
  int twice[2] = { [0] = 1, [0] = 2 }; // expected-warning {{initializer overrides prior initialization of this subobject}} expected-note {{previous initialization is here}}
}
_Static_assert(sizeof(struct Point) == 4, "two ints"); // expected-error {{static assertion failed due to requirement 'sizeof(struct Point) == 4': two ints}} expected-note {{expression evaluates to '8 == 4'}}
