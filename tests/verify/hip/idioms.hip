// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -target-cpu gfx90a -x hip -fcuda-is-device -std=c++20 -fsyntax-only -w -verify %s
// expected-no-diagnostics
// What template libraries do.
#include "attributes.h"
template <class A, class B> constexpr bool same = false;
template <class A> constexpr bool same<A, A> = true;
__device__ int first(int), second(int);

// A written argument picks the base, as in a tuple.
template <int I, class T> struct Leaf { T value; };
struct Tuple : Leaf<0, int>, Leaf<1, float *> {};
template <int I, class T> __device__ T &get(Leaf<I, T> &);
static_assert(same<decltype(get<1>(*(Tuple *)0)), float *&>);

// Written arguments allow conversions, and may start a pack.
template <class T> __device__ void fill(T *);
template <class... T> struct List {};
template <class... T> __device__ void count(List<T...>);
__device__ void written() {
  fill<float>(nullptr);
  count<int>(List<int, char>{});
}

// A specialisation is none of the plain function beside it.
template <class T> __device__ T load(int);
__device__ float load(int);
template <> __device__ double load(int) { return 0; }

template <int N> struct Number {
  static constexpr int value = N;
  constexpr operator bool() const { return N; }
};
template <class... N> using Product = Number<(N::value * ...)>;
static_assert(Product<Number<2>, Number<3>>::value == 6);
template <bool, class> struct Choice {};
template <class N> using IsWide = Choice<N::value >= 8, N>;
template <class N, bool = N()> struct Defaulted {};
Defaulted<Number<1>> defaulted;
__device__ float scales[2];
template <float (&Table)[2]> __device__ float scale() { return Table[0]; }
__device__ float scaled() { return scale<scales>(); }

struct Coordinate {
  __device__ Coordinate(const int (&)[3]);
  __device__ Coordinate &operator=(float);
  __device__ Coordinate &operator,(int);
  __device__ ~Coordinate();
  template <class T> __device__ T as() const;
};
struct Offset : Coordinate {
  __device__ int *copy(const Offset &other) {
    Coordinate::operator=(other);
    other.~Offset();
    return this->Coordinate::template as<int *>();
  }
};
__device__ int lists(int n) { return (Coordinate({n, n, n}), 1).as<int>(); }
__device__ int callees(bool c) { return (c ? first : second)(1) + (*first)(2) + (0, second)(3); }
template <class T> __device__ void destroy(T *p) { p->T::~T(); }
template __device__ void destroy(int *);

// A name from a `using namespace` counts as one of the namespace that holds both.
namespace other { struct plus {}; }
namespace library {
template <class T> struct plus { T sum; };
namespace kernels {
using namespace other;
__device__ int add(plus<int> p) { return p.sum; }
}
__device__ int norm(List<int>);
}
template <class T> class Private { friend __device__ T library::norm(List<T>); };

struct Layout {
  using Index = int;
  template <int N> struct Mapping;
};
template <int N> struct Layout::Mapping { Index strides[N]; };
static_assert(sizeof(Layout::Mapping<3>) == 12);

struct Reader { struct Mode; __device__ void read(Mode *, int *); };
template <class T> class Secret { friend __device__ void Reader::read(Mode *, T *); };

struct Word { int i; };
struct __attribute__((packed)) Packed : Word { char c; };
static_assert(alignof(Packed) == 4);

struct Empty {};
struct Overlapping { [[no_unique_address]] Empty empty; int i; };
struct Apart : Empty { Empty member; };
static_assert(sizeof(Overlapping) == 4 && sizeof(Apart) == 2);

constexpr int total(int n) {
  int sum = 0;
  while (int next = n--) sum += next;
  return sum;
}
static_assert(total(3) == 6);
__device__ void bindings(Leaf<0, int> leaf) {
  auto [value] = leaf;
  static_assert(same<decltype(value), int>);
}
