// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -target-cpu gfx90a -x hip -fcuda-is-device -std=c++20 -fsyntax-only -w -verify %s
// expected-no-diagnostics
#include "attributes.h"
__device__ void *operator new(unsigned long);
__device__ void operator delete(void *);

template <class T> struct Base {
  static const int size = 4;
  __device__ void step(int);
  __device__ Base(int);
};
template <class T> const int Base<T>::size;
template <class T> struct Derived : Base<T> {
  using Base<T>::Base;
  using Base<T>::step;
  __device__ Derived(int);
  __device__ void step() { this->Base<T>::step(1); }
};
struct Empty {};
struct Assigned : Empty {
  __device__ void from(const Empty &other) { Empty::operator=(other); }
};
class Announced;
struct Announced { int open; __device__ ~Announced(); };
extern "C" const int elsewhere;
extern "C" int unsized[];
struct Later;
extern Later table[];
struct Wide { bool flag : 8; char small : 9; };
namespace outer { inline namespace v2 { struct Inner {}; } __device__ void beside(Inner); }

template <int N> __device__ auto pick() {
  if constexpr (N == 0) return 1; else return 2.0f;
}

// The layouts of these are not worked out, and must not be guessed.
struct Padded { __device__ Padded(); int a; char b; };
struct Reusing : Padded { char c; };
static_assert(sizeof(Reusing) == 8);
struct First : Empty {};
struct Twice : Empty, First {};
static_assert(sizeof(Twice) == 2);
#pragma pack(push, 1)
template <class T> struct Packed { char c; T value; };
#pragma pack(pop)
static_assert(sizeof(Packed<int>) == 5);

template <class T> __device__ void destroy(const T *object) { object->~T(); }
__device__ int takes_member(int Announced::*);

extern "C" void __builtin_amdgcn_s_sleep(int);
template <class T> __global__ void in_another_file(T value) { *value = 1; }
extern template __global__ void in_another_file<int>(int);
template <class T> __device__ bool folds(T value) {
  return [](auto... items) { return (items * ...) && (items && ...); }(value, value);
}
struct Tile { float x[4]; };
static_assert(__is_same(decltype(Tile::x), float[4]));
typedef float Lanes __attribute__((ext_vector_type(4)));
typedef float Bytes __attribute__((vector_size(16)));
void *launched = (void *)in_another_file<int>;
__device__ void vectors(Lanes &lanes, Bytes bytes) {
  lanes = {bytes};
  __builtin_amdgcn_s_sleep(1);
  folds(1);
}

__device__ float statements(_Complex float z, Announced *announced, int count) {
  Derived<int> derived(1);
  derived.step();
  derived.Base<int>::step(2);
  destroy(announced);
  beside(outer::Inner());
  _Complex float made = {1.0f, 2.0f};
  int &same{count}, &again = {count};
  void (*steps[])(int) = {nullptr}, (**first)(int) = steps;
  void (**second)(int) = first;
  for (int i = 0; bool more = i < count; i++) count += more;
  for (int list[2] = {1, 2}; int one : list) count += one;
  ::operator delete(::operator new(4));
  Announced *address = __builtin_launder(__builtin_addressof(*announced));
  count += __builtin_is_constant_evaluated() + takes_member(&Announced::open) + (address == __nullptr);
  return (float)z + announced->open + pick<0>() + pick<1>();
}
__device__ int calls_member(Announced *object, int (Announced::*member)()) {
  return (object->*member)();
}
