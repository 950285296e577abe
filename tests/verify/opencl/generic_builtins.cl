// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -cl-std=CL2.0 -fsyntax-only -verify %s

struct Record { int field; };
void builtins(global int *place, struct Record record, float real) {
  __atomic_fetch_add(place, 1, __ATOMIC_RELAXED);
  __atomic_load_n(place, __ATOMIC_RELEASE); // expected-warning {{memory order argument to atomic operation is invalid}}
  __atomic_fetch_add(record, 1, __ATOMIC_RELAXED); // expected-error {{address argument to atomic builtin must be a pointer ('struct Record' invalid)}}
  __scoped_atomic_fetch_or(place, 1, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
  *place = __builtin_popcount(record); // expected-error {{passing '__private struct Record' to parameter of incompatible type 'unsigned int'}}
  *place = __builtin_isnan(*place); // expected-error {{floating point classification requires argument of floating point type (passed in 'int')}}
  *place = __builtin_elementwise_max(real, record); // expected-error {{arguments are of different types ('float' vs 'struct Record')}}
  *place = __builtin_clz; // expected-error {{builtin functions must be directly called}}
}
