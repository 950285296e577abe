// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -target-cpu gfx90a -x hip -fcuda-is-device -std=c++20 -fsyntax-only -w -verify %s
// expected-no-diagnostics
// Declarations that can be misread as expressions, and rare parts of declarators.
#include "attributes.h"
template <class A, class B> constexpr bool same = false;
template <class A> constexpr bool same<A, A> = true;

struct Point {
  float x, y;
  __device__ (Point)(int);
  __device__ float length() const;
  __device__ operator float Point::*() const;
};
using Axis = float Point::*;
__device__ float pick(Point p, Axis axis, float (Point::*measure)() const) {
  float (Point::*again)() const = measure;
  Point copy = p;
  return copy.*static_cast<float Point::*>(axis) + (p.*again)();
}

__device__ void takes_function(void());
__device__ void takes_named(int(callback)(float), void() noexcept);
__device__ void vexed(int n) {
  Point declared(int(n));
  static_assert(same<decltype(declared(1)), Point>);
  Point made(int(n) + 1), twice((int(n)));
  int(grouped)(1);
  void(n), ++grouped;
  int row[2];
  int(&&moved)[2] = static_cast<int(&&)[2]>(row);
  made.x = twice.y + moved[0];
}

struct Later;
__device__ void rows(Later (*all)[3], Later some[2]);
extern __device__ int table[10];
extern __device__ int table[];
static_assert(sizeof table == 40);
extern "C" struct Later later;
extern "C" "++" { int digraphs<::> = {1, 2}; }

struct __declspec(novtable) Marked { int i; };
__device__ void(__cdecl *pointer)(Marked, int *[[gnu::unused]]);
[[using gnu: const]] __device__ int pure();
template <class... T> struct Roomy { alignas(T...) char bytes[8]; };
template <class... T> __device__ void unnamed(Roomy<T>..., int, int);

static_assert(same<decltype(L'a'), wchar_t> && same<decltype(u8'a'), char8_t>);
static_assert(sizeof u"\U0001F600" == 6 && sizeof U"ab" == 12);
__device__ int operator""_code(char);
__device__ int operator""_size(const char *, unsigned long);
__device__ int suffixes() { return 'a'_code * "ab"_size; }

typedef __attribute__((address_space(6))) int *Constant32;
typedef __attribute__((address_space(3))) int *Local;
static_assert(sizeof(Constant32) == 8 && sizeof(Local) == 4);
