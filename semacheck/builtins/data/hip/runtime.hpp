// The types and templates of <hip/hip_runtime.h>, as in ROCm 7.

//: dim3
struct dim3 {
  uint32_t x, y, z;
  constexpr dim3(uint32_t x = 1, uint32_t y = 1, uint32_t z = 1) : x(x), y(y), z(z) {}
};

//: threadIdx
struct __hip_builtin_threadIdx_t {
  __attribute__((property)) unsigned int x, y, z;
  operator dim3() const;
};
extern const __hip_builtin_threadIdx_t threadIdx;

//: blockIdx
struct __hip_builtin_blockIdx_t {
  __attribute__((property)) unsigned int x, y, z;
  operator dim3() const;
};
extern const __hip_builtin_blockIdx_t blockIdx;

//: blockDim
struct __hip_builtin_blockDim_t {
  __attribute__((property)) unsigned int x, y, z;
  operator dim3() const;
};
extern const __hip_builtin_blockDim_t blockDim;

//: gridDim
struct __hip_builtin_gridDim_t {
  __attribute__((property)) unsigned int x, y, z;
  operator dim3() const;
};
extern const __hip_builtin_gridDim_t gridDim;

//: warpSize
struct __hip_warp_size { __attribute__((never_constant)) operator int() const; };
extern const __hip_warp_size warpSize;

//: __hip_int8_t __hip_uint8_t __hip_int16_t __hip_uint16_t __hip_int32_t __hip_uint32_t __hip_int64_t __hip_uint64_t uchar ullong
typedef signed char __hip_int8_t;
typedef unsigned char __hip_uint8_t;
typedef short __hip_int16_t;
typedef unsigned short __hip_uint16_t;
typedef int __hip_int32_t;
typedef unsigned __hip_uint32_t;
typedef long __hip_int64_t;
typedef unsigned long __hip_uint64_t;
typedef unsigned char uchar;
typedef unsigned long long ullong;

//: hipLaunchKernelGGL
template <class... A> void hipLaunchKernelGGL(A...);

//: HIP_vector_type HIP_vector_base
template <class T, unsigned N> struct HIP_vector_base;
template <class T, unsigned N> using __hip_lanes = T __attribute__((ext_vector_type(N)));
template <class T> struct alignas(1 * sizeof(T)) HIP_vector_base<T, 1> {
  T x;
  using Native_vec_ = __hip_lanes<T, 1>;
  __attribute__((property)) Native_vec_ &data;
};
template <class T> struct alignas(2 * sizeof(T)) HIP_vector_base<T, 2> {
  T x, y;
  using Native_vec_ = __hip_lanes<T, 2>;
  __attribute__((property)) Native_vec_ &data;
};
template <class T> struct alignas(sizeof(T)) HIP_vector_base<T, 3> {
  T x, y, z;
  using Native_vec_ = __hip_lanes<T, 3>;
  __attribute__((property)) Native_vec_ &data;
};
template <class T> struct alignas(4 * sizeof(T)) HIP_vector_base<T, 4> {
  T x, y, z, w;
  using Native_vec_ = __hip_lanes<T, 4>;
  __attribute__((property)) Native_vec_ &data;
};
template <class T, unsigned N> struct HIP_vector_type : HIP_vector_base<T, N> {
  using value_type = T;
  HIP_vector_type() = default;
  template <class U> requires __is_convertible(U, T) explicit constexpr HIP_vector_type(U);
  template <class... U> requires(N > 1 && sizeof...(U) == N) constexpr HIP_vector_type(U...);
  template <class U, unsigned M> explicit constexpr HIP_vector_type(const HIP_vector_type<U, M> &);
  T &operator[](size_t);
  const T &operator[](size_t) const;
};

//: operator+
template <class T, unsigned N> constexpr HIP_vector_type<T, N> operator+(const HIP_vector_type<T, N> &, const HIP_vector_type<T, N> &);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
constexpr HIP_vector_type<T, N> operator+(const HIP_vector_type<T, N> &, U);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
constexpr HIP_vector_type<T, N> operator+(U, const HIP_vector_type<T, N> &);
template <class T, unsigned N> HIP_vector_type<T, N> operator+(const HIP_vector_type<T, N> &);

//: operator+=
template <class T, unsigned N> HIP_vector_type<T, N> &operator+=(HIP_vector_type<T, N> &, const HIP_vector_type<T, N> &);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
HIP_vector_type<T, N> &operator+=(HIP_vector_type<T, N> &, U);

//: operator-
template <class T, unsigned N> constexpr HIP_vector_type<T, N> operator-(const HIP_vector_type<T, N> &, const HIP_vector_type<T, N> &);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
constexpr HIP_vector_type<T, N> operator-(const HIP_vector_type<T, N> &, U);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
constexpr HIP_vector_type<T, N> operator-(U, const HIP_vector_type<T, N> &);
template <class T, unsigned N> HIP_vector_type<T, N> operator-(const HIP_vector_type<T, N> &);

//: operator-=
template <class T, unsigned N> HIP_vector_type<T, N> &operator-=(HIP_vector_type<T, N> &, const HIP_vector_type<T, N> &);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
HIP_vector_type<T, N> &operator-=(HIP_vector_type<T, N> &, U);

//: operator*
template <class T, unsigned N> constexpr HIP_vector_type<T, N> operator*(const HIP_vector_type<T, N> &, const HIP_vector_type<T, N> &);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
constexpr HIP_vector_type<T, N> operator*(const HIP_vector_type<T, N> &, U);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
constexpr HIP_vector_type<T, N> operator*(U, const HIP_vector_type<T, N> &);

//: operator*=
template <class T, unsigned N> HIP_vector_type<T, N> &operator*=(HIP_vector_type<T, N> &, const HIP_vector_type<T, N> &);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
HIP_vector_type<T, N> &operator*=(HIP_vector_type<T, N> &, U);

//: operator/
template <class T, unsigned N> constexpr HIP_vector_type<T, N> operator/(const HIP_vector_type<T, N> &, const HIP_vector_type<T, N> &);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
constexpr HIP_vector_type<T, N> operator/(const HIP_vector_type<T, N> &, U);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
constexpr HIP_vector_type<T, N> operator/(U, const HIP_vector_type<T, N> &);

//: operator/=
template <class T, unsigned N> HIP_vector_type<T, N> &operator/=(HIP_vector_type<T, N> &, const HIP_vector_type<T, N> &);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
HIP_vector_type<T, N> &operator/=(HIP_vector_type<T, N> &, U);

//: operator%
template <class T, unsigned N> constexpr HIP_vector_type<T, N> operator%(const HIP_vector_type<T, N> &, const HIP_vector_type<T, N> &);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
constexpr HIP_vector_type<T, N> operator%(const HIP_vector_type<T, N> &, U);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
constexpr HIP_vector_type<T, N> operator%(U, const HIP_vector_type<T, N> &);

//: operator%=
template <class T, unsigned N> HIP_vector_type<T, N> &operator%=(HIP_vector_type<T, N> &, const HIP_vector_type<T, N> &);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
HIP_vector_type<T, N> &operator%=(HIP_vector_type<T, N> &, U);

//: operator&
template <class T, unsigned N> constexpr HIP_vector_type<T, N> operator&(const HIP_vector_type<T, N> &, const HIP_vector_type<T, N> &);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
constexpr HIP_vector_type<T, N> operator&(const HIP_vector_type<T, N> &, U);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
constexpr HIP_vector_type<T, N> operator&(U, const HIP_vector_type<T, N> &);

//: operator&=
template <class T, unsigned N> HIP_vector_type<T, N> &operator&=(HIP_vector_type<T, N> &, const HIP_vector_type<T, N> &);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
HIP_vector_type<T, N> &operator&=(HIP_vector_type<T, N> &, U);

//: operator|
template <class T, unsigned N> constexpr HIP_vector_type<T, N> operator|(const HIP_vector_type<T, N> &, const HIP_vector_type<T, N> &);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
constexpr HIP_vector_type<T, N> operator|(const HIP_vector_type<T, N> &, U);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
constexpr HIP_vector_type<T, N> operator|(U, const HIP_vector_type<T, N> &);

//: operator|=
template <class T, unsigned N> HIP_vector_type<T, N> &operator|=(HIP_vector_type<T, N> &, const HIP_vector_type<T, N> &);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
HIP_vector_type<T, N> &operator|=(HIP_vector_type<T, N> &, U);

//: operator^
template <class T, unsigned N> constexpr HIP_vector_type<T, N> operator^(const HIP_vector_type<T, N> &, const HIP_vector_type<T, N> &);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
constexpr HIP_vector_type<T, N> operator^(const HIP_vector_type<T, N> &, U);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
constexpr HIP_vector_type<T, N> operator^(U, const HIP_vector_type<T, N> &);

//: operator^=
template <class T, unsigned N> HIP_vector_type<T, N> &operator^=(HIP_vector_type<T, N> &, const HIP_vector_type<T, N> &);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
HIP_vector_type<T, N> &operator^=(HIP_vector_type<T, N> &, U);

//: operator<<
template <class T, unsigned N> constexpr HIP_vector_type<T, N> operator<<(const HIP_vector_type<T, N> &, const HIP_vector_type<T, N> &);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
constexpr HIP_vector_type<T, N> operator<<(const HIP_vector_type<T, N> &, U);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
constexpr HIP_vector_type<T, N> operator<<(U, const HIP_vector_type<T, N> &);

//: operator<<=
template <class T, unsigned N> HIP_vector_type<T, N> &operator<<=(HIP_vector_type<T, N> &, const HIP_vector_type<T, N> &);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
HIP_vector_type<T, N> &operator<<=(HIP_vector_type<T, N> &, U);

//: operator>>
template <class T, unsigned N> constexpr HIP_vector_type<T, N> operator>>(const HIP_vector_type<T, N> &, const HIP_vector_type<T, N> &);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
constexpr HIP_vector_type<T, N> operator>>(const HIP_vector_type<T, N> &, U);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
constexpr HIP_vector_type<T, N> operator>>(U, const HIP_vector_type<T, N> &);

//: operator>>=
template <class T, unsigned N> HIP_vector_type<T, N> &operator>>=(HIP_vector_type<T, N> &, const HIP_vector_type<T, N> &);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
HIP_vector_type<T, N> &operator>>=(HIP_vector_type<T, N> &, U);

//: operator==
template <class T, unsigned N> constexpr bool operator==(const HIP_vector_type<T, N> &, const HIP_vector_type<T, N> &);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
constexpr bool operator==(const HIP_vector_type<T, N> &, U);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
constexpr bool operator==(U, const HIP_vector_type<T, N> &);

//: operator!=
template <class T, unsigned N> constexpr bool operator!=(const HIP_vector_type<T, N> &, const HIP_vector_type<T, N> &);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
constexpr bool operator!=(const HIP_vector_type<T, N> &, U);
template <class T, unsigned N, class U> requires __is_convertible(U, T)
constexpr bool operator!=(U, const HIP_vector_type<T, N> &);

//: operator++
template <class T, unsigned N> HIP_vector_type<T, N> &operator++(HIP_vector_type<T, N> &);
template <class T, unsigned N> HIP_vector_type<T, N> operator++(HIP_vector_type<T, N> &, int);

//: operator--
template <class T, unsigned N> HIP_vector_type<T, N> &operator--(HIP_vector_type<T, N> &);
template <class T, unsigned N> HIP_vector_type<T, N> operator--(HIP_vector_type<T, N> &, int);

//: operator~
template <class T, unsigned N> HIP_vector_type<T, N> operator~(const HIP_vector_type<T, N> &);

//: char1 char2 char3 char4
using char1 = HIP_vector_type<char, 1>;
using char2 = HIP_vector_type<char, 2>;
using char3 = HIP_vector_type<char, 3>;
using char4 = HIP_vector_type<char, 4>;

//: uchar1 uchar2 uchar3 uchar4
using uchar1 = HIP_vector_type<unsigned char, 1>;
using uchar2 = HIP_vector_type<unsigned char, 2>;
using uchar3 = HIP_vector_type<unsigned char, 3>;
using uchar4 = HIP_vector_type<unsigned char, 4>;

//: short1 short2 short3 short4
using short1 = HIP_vector_type<short, 1>;
using short2 = HIP_vector_type<short, 2>;
using short3 = HIP_vector_type<short, 3>;
using short4 = HIP_vector_type<short, 4>;

//: ushort1 ushort2 ushort3 ushort4
using ushort1 = HIP_vector_type<unsigned short, 1>;
using ushort2 = HIP_vector_type<unsigned short, 2>;
using ushort3 = HIP_vector_type<unsigned short, 3>;
using ushort4 = HIP_vector_type<unsigned short, 4>;

//: int1 int2 int3 int4
using int1 = HIP_vector_type<int, 1>;
using int2 = HIP_vector_type<int, 2>;
using int3 = HIP_vector_type<int, 3>;
using int4 = HIP_vector_type<int, 4>;

//: uint1 uint2 uint3 uint4
using uint1 = HIP_vector_type<unsigned int, 1>;
using uint2 = HIP_vector_type<unsigned int, 2>;
using uint3 = HIP_vector_type<unsigned int, 3>;
using uint4 = HIP_vector_type<unsigned int, 4>;

//: long1 long2 long3 long4
using long1 = HIP_vector_type<long, 1>;
using long2 = HIP_vector_type<long, 2>;
using long3 = HIP_vector_type<long, 3>;
using long4 = HIP_vector_type<long, 4>;

//: ulong1 ulong2 ulong3 ulong4
using ulong1 = HIP_vector_type<unsigned long, 1>;
using ulong2 = HIP_vector_type<unsigned long, 2>;
using ulong3 = HIP_vector_type<unsigned long, 3>;
using ulong4 = HIP_vector_type<unsigned long, 4>;

//: longlong1 longlong2 longlong3 longlong4
using longlong1 = HIP_vector_type<long long, 1>;
using longlong2 = HIP_vector_type<long long, 2>;
using longlong3 = HIP_vector_type<long long, 3>;
using longlong4 = HIP_vector_type<long long, 4>;

//: ulonglong1 ulonglong2 ulonglong3 ulonglong4
using ulonglong1 = HIP_vector_type<unsigned long long, 1>;
using ulonglong2 = HIP_vector_type<unsigned long long, 2>;
using ulonglong3 = HIP_vector_type<unsigned long long, 3>;
using ulonglong4 = HIP_vector_type<unsigned long long, 4>;

//: float1 float2 float3 float4
using float1 = HIP_vector_type<float, 1>;
using float2 = HIP_vector_type<float, 2>;
using float3 = HIP_vector_type<float, 3>;
using float4 = HIP_vector_type<float, 4>;

//: double1 double2 double3 double4
using double1 = HIP_vector_type<double, 1>;
using double2 = HIP_vector_type<double, 2>;
using double3 = HIP_vector_type<double, 3>;
using double4 = HIP_vector_type<double, 4>;

//: __shfl_sync
template <class Mask, class T> __attribute__((needs_wide_mask))
T __shfl_sync(Mask mask, T value, int lane, int width = warpSize);

//: __shfl_up_sync
template <class Mask, class T> __attribute__((needs_wide_mask))
T __shfl_up_sync(Mask mask, T value, int lane, int width = warpSize);

//: __shfl_down_sync
template <class Mask, class T> __attribute__((needs_wide_mask))
T __shfl_down_sync(Mask mask, T value, int lane, int width = warpSize);

//: __shfl_xor_sync
template <class Mask, class T> __attribute__((needs_wide_mask))
T __shfl_xor_sync(Mask mask, T value, int lane, int width = warpSize);

//: __ballot_sync
template <class Mask> __attribute__((needs_wide_mask)) unsigned long long __ballot_sync(Mask mask, int predicate);

//: __all_sync
template <class Mask> __attribute__((needs_wide_mask)) int __all_sync(Mask mask, int predicate);

//: __any_sync
template <class Mask> __attribute__((needs_wide_mask)) int __any_sync(Mask mask, int predicate);

//: __reduce_add_sync
template <class Mask, class T> __attribute__((needs_wide_mask)) T __reduce_add_sync(Mask mask, T value);

//: __reduce_min_sync
template <class Mask, class T> __attribute__((needs_wide_mask)) T __reduce_min_sync(Mask mask, T value);

//: __reduce_max_sync
template <class Mask, class T> __attribute__((needs_wide_mask)) T __reduce_max_sync(Mask mask, T value);

//: __reduce_and_sync
template <class Mask, class T> __attribute__((needs_wide_mask)) T __reduce_and_sync(Mask mask, T value);

//: __reduce_or_sync
template <class Mask, class T> __attribute__((needs_wide_mask)) T __reduce_or_sync(Mask mask, T value);

//: __reduce_xor_sync
template <class Mask, class T> __attribute__((needs_wide_mask)) T __reduce_xor_sync(Mask mask, T value);

//: __match_any __match_all __match_any_sync __match_all_sync
template <class T> unsigned long long __match_any(T);
template <class T> unsigned long long __match_all(T, int *);
template <class Mask, class T> __attribute__((needs_wide_mask)) unsigned long long __match_any_sync(Mask, T);
template <class Mask, class T> __attribute__((needs_wide_mask)) unsigned long long __match_all_sync(Mask, T, int *);

//: __syncwarp
template <class Mask> __attribute__((needs_wide_mask)) void __syncwarp(Mask mask);

//: hipTextureObject_t hipSurfaceObject_t
struct __hip_texture;
struct __hip_surface;
typedef __hip_texture *hipTextureObject_t;
typedef __hip_surface *hipSurfaceObject_t;

//: tex1Dfetch tex1D tex2D tex3D
template <class T> T tex1Dfetch(hipTextureObject_t, int);
template <class T> T tex1D(hipTextureObject_t, float);
template <class T> T tex2D(hipTextureObject_t, float, float);
template <class T> T tex3D(hipTextureObject_t, float, float, float);
template <class T> void tex1Dfetch(T *, hipTextureObject_t, int);
template <class T> void tex1D(T *, hipTextureObject_t, float);
template <class T> void tex2D(T *, hipTextureObject_t, float, float);
template <class T> void tex3D(T *, hipTextureObject_t, float, float, float);

//: cooperative_groups
namespace cooperative_groups {
using namespace __not_modelled;
struct thread_group {
  uint32_t size() const;
  uint32_t num_threads() const;
  uint32_t thread_rank() const;
  bool is_valid() const;
  void sync() const;
  int __rest;  // Stands for the members that are left out.
};
struct grid_group : thread_group {};
struct thread_block : thread_group {
  static dim3 group_index();
  static dim3 thread_index();
  static dim3 group_dim();
};
template <unsigned N, class Parent = void> struct thread_block_tile : thread_group {
  template <class Other> thread_block_tile(const thread_block_tile<N, Other> &);
  unsigned meta_group_rank() const;
  unsigned meta_group_size() const;
  template <class T> T shfl(T, int) const;
  template <class T> T shfl_down(T, unsigned) const;
  template <class T> T shfl_up(T, unsigned) const;
  template <class T> T shfl_xor(T, unsigned) const;
};
thread_block this_thread_block();
grid_group this_grid();
thread_group tiled_partition(const thread_group &, unsigned);
template <unsigned N, class Parent> thread_block_tile<N, Parent> tiled_partition(const Parent &);
}
