// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -target-cpu gfx90a -x hip -fcuda-is-device -fsyntax-only -verify -verify-ignore-unexpected=note,warning %s
#include "attributes.h"

template <class T, int N> __device__ int length(const T (&)[N]) { return N; }
template <int N> __device__ int floats(const float (&)[N]) { return N; }
constexpr int operator""_count(const char *, unsigned long size) { return size; }
#define COUNTED(text) text##_count
__device__ int valid(int i) {
  float rows[4][8];
  return length(rows) + length(rows[i]) + floats(rows[i]);
}
int pasted = COUNTED("abc");

struct Place { int x; };
typedef unsigned long Size;
template <class T> __device__ void indexes(T *v) {
  v[v[0]] = 0; // expected-error {{array subscript is not an integer}}
}
__device__ void types(int *v, float *f, int count, Place place) {
  indexes(f);
  v[0] = count < Size; // expected-error {{expected '(' for function-style cast or type construction}}
  v[place] = 1; // expected-error {{no viable overloaded operator[] for type 'int *'}}
  v[1] = valid; // expected-error {{assigning to 'int' from incompatible type 'int (int)'}}
  (long)count = 1; // expected-error {{assignment to cast is illegal}}
  "ab"(1); // expected-error {{called object type 'const char[3]' is not a function}}
  const int &fixed = count;
  fixed++; // expected-error {{cannot assign to variable 'fixed' with const-qualified type 'const int &'}}
  v[2] = countz(1); // expected-error-re {{use of undeclared identifier 'countz'{{$}}}}
}
__device__ void keywords(int count) {
  constz Size a = 1; // expected-error {{use of undeclared identifier 'constz'; did you mean 'const'?}}
  constz int c = 1; // expected-error-re {{unknown type name 'constz'{{$}}}}
  returnz; // expected-error {{did you mean 'return'?}}
}
__device__ void pairs(int count, int other) {
  for (count i = 0;;) {} // expected-error {{unknown type name 'count'}}
  asm("v_add_u32 %0, %1, %2" : "=v"(count) : "v"(count) "v"(other)); // expected-error {{expected ')'}}
}
