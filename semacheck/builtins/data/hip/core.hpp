// What every HIP file has. A line that starts with "//:" names what the chunk below it declares.
// Every function here runs on the host and on the device.

//: int8_t uint8_t int16_t uint16_t int32_t uint32_t int64_t uint64_t size_t ptrdiff_t intptr_t uintptr_t intmax_t uintmax_t
typedef signed char int8_t;
typedef unsigned char uint8_t;
typedef short int16_t;
typedef unsigned short uint16_t;
typedef int int32_t;
typedef unsigned uint32_t;
typedef long int64_t;
typedef unsigned long uint64_t;
typedef unsigned long size_t;
typedef long ptrdiff_t;
typedef long intptr_t;
typedef unsigned long uintptr_t;
typedef long intmax_t;
typedef unsigned long uintmax_t;

//: int_least8_t uint_least8_t int_least16_t uint_least16_t int_least32_t uint_least32_t int_least64_t uint_least64_t int_fast8_t uint_fast8_t int_fast16_t uint_fast16_t int_fast32_t uint_fast32_t int_fast64_t uint_fast64_t
typedef signed char int_least8_t;
typedef unsigned char uint_least8_t;
typedef short int_least16_t;
typedef unsigned short uint_least16_t;
typedef int int_least32_t;
typedef unsigned uint_least32_t;
typedef long int_least64_t;
typedef unsigned long uint_least64_t;
typedef signed char int_fast8_t;
typedef unsigned char uint_fast8_t;
typedef long int_fast16_t;
typedef unsigned long uint_fast16_t;
typedef long int_fast32_t;
typedef unsigned long uint_fast32_t;
typedef long int_fast64_t;
typedef unsigned long uint_fast64_t;

//: uint ushort ulong ssize_t clock_t u_int8_t u_int16_t u_int32_t u_int64_t float_t double_t
typedef unsigned uint;
typedef unsigned short ushort;
typedef unsigned long ulong;
typedef long ssize_t;
typedef long clock_t;
typedef unsigned char u_int8_t;
typedef unsigned short u_int16_t;
typedef unsigned u_int32_t;
typedef unsigned long u_int64_t;
typedef float float_t;
typedef double double_t;

//: __promoted
// The result of a math function for any arithmetic arguments.
template <class... T> requires(__is_arithmetic(T) && ...)
using __promoted = std::conditional_t<(__is_same(T, float) && ...), float, double>;

//: __unknown
template <class...> using __unknown = __not_modelled;

//: min max
template <class T> T min(T, T);
template <class T> T max(T, T);
template <class A, class B> requires(__is_arithmetic(A) && __is_arithmetic(B) && !__is_same(A, B))
decltype(A() + B()) min(A, B);
template <class A, class B> requires(__is_arithmetic(A) && __is_arithmetic(B) && !__is_same(A, B))
decltype(A() + B()) max(A, B);

//: printf
int printf(const char *, ...);

//: abs
__int128 abs(__int128);

//: isnan isinf isfinite isnormal signbit
template <class T, class = __promoted<T>> bool isnan(T);
template <class T, class = __promoted<T>> bool isinf(T);
template <class T, class = __promoted<T>> bool isfinite(T);
template <class T, class = __promoted<T>> bool isnormal(T);
template <class T, class = __promoted<T>> bool signbit(T);

//: __type_pack_element
template <size_t I, class... T> struct __pack_item {};
template <size_t I, class T, class... R> struct __pack_item<I, T, R...> : __pack_item<I - 1, R...> {};
template <class T, class... R> struct __pack_item<0, T, R...> { using type = T; };
template <size_t I, class... T> using __type_pack_element = typename __pack_item<I, T...>::type;

//: __make_integer_seq
template <template <class U, U...> class S, class> struct __resequenced;
template <template <class U, U...> class S, template <class U, U...> class Own, class T, T... I>
struct __resequenced<S, Own<T, I...>> { using type = S<T, I...>; };
template <template <class U, U...> class S, class T, T N>
using __make_integer_seq = typename __resequenced<S, std::make_integer_sequence<T, N>>::type;
