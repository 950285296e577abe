// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -target-cpu gfx90a -x hip -fcuda-is-device -std=c++20 \
// RUN:   -fsyntax-only -verify -verify-ignore-unexpected=note %s
#include "attributes.h"

template <class T, int N> struct Array { T items[N]; static constexpr int size = N; };
template <class T> struct Array<T, 0> { static constexpr int size = -1; };
template <class T> using Pair = Array<T, 2>;
template <class T> constexpr bool is_wide = sizeof(T) > 4;
template <class... T> constexpr int sum(T... values) { return (0 + ... + values); }
constexpr int factorial(int n) { int r = 1; while (n > 1) r *= n--; return r; }
static_assert(Pair<int>::size == 2 && Array<int, 0>::size == -1 && is_wide<double>);
static_assert(sum(1, 2, 3) == factorial(3));
static_assert(factorial(4) == 25); // expected-error {{static assertion failed}}

template <class T> __device__ T larger(T a, T b) { return a < b ? b : a; }
template <class T> __device__ int first(T value) {
  if constexpr (is_wide<T>) return value.items[0];
  else return value.count; // expected-error {{member reference base type 'int' is not a structure or union}}
}
template <class T> __device__ void never_used(T value) {
  value.anything();
  nowhere = 1; // expected-error {{use of undeclared identifier 'nowhere'}}
}

template <class T> struct Outside { __device__ int get(T value); };
template <class T> __device__ int Outside<T>::get(T value) { return *value; } // expected-error {{indirection requires pointer}}

__global__ void kernel(int *v) {
  v[3] = Outside<int *>().get(v) + Outside<int>().get(1);
  v[0] = first(Pair<int>{}) + first(1);
  v[1] = larger(1, 2.0f); // expected-error {{no matching function for call to 'larger'}}
  v[2] = larger<float>(1, 2.0f);
}
