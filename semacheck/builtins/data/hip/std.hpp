// What device code takes from the standard library. Each chunk is read inside `namespace std`.

//: std::int8_t std::uint8_t std::int16_t std::uint16_t std::int32_t std::uint32_t std::int64_t std::uint64_t std::size_t std::ptrdiff_t std::intptr_t std::uintptr_t std::intmax_t std::uintmax_t
using int8_t = signed char;
using uint8_t = unsigned char;
using int16_t = short;
using uint16_t = unsigned short;
using int32_t = int;
using uint32_t = unsigned;
using int64_t = long;
using uint64_t = unsigned long;
using size_t = unsigned long;
using ptrdiff_t = long;
using intptr_t = long;
using uintptr_t = unsigned long;
using intmax_t = long;
using uintmax_t = unsigned long;

//: std::int_least8_t std::uint_least8_t std::int_least16_t std::uint_least16_t std::int_least32_t std::uint_least32_t std::int_least64_t std::uint_least64_t std::int_fast8_t std::uint_fast8_t std::int_fast16_t std::uint_fast16_t std::int_fast32_t std::uint_fast32_t std::int_fast64_t std::uint_fast64_t
using ::int_least8_t;
using ::uint_least8_t;
using ::int_least16_t;
using ::uint_least16_t;
using ::int_least32_t;
using ::uint_least32_t;
using ::int_least64_t;
using ::uint_least64_t;
using ::int_fast8_t;
using ::uint_fast8_t;
using ::int_fast16_t;
using ::uint_fast16_t;
using ::int_fast32_t;
using ::uint_fast32_t;
using ::int_fast64_t;
using ::uint_fast64_t;

//: std::nullptr_t
using nullptr_t = decltype(nullptr);

//: std::byte
enum class byte : unsigned char {};

//: std::integral_constant std::bool_constant std::true_type std::false_type
template <class T, T V> struct integral_constant {
  static constexpr T value = V;
  using value_type = T;
  using type = integral_constant;
  constexpr operator T() const { return V; }
  constexpr T operator()() const { return V; }
};
template <bool V> using bool_constant = integral_constant<bool, V>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;

//: std::enable_if std::enable_if_t
template <bool, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> { using type = T; };
template <bool B, class T = void> using enable_if_t = typename enable_if<B, T>::type;

//: std::conditional std::conditional_t
template <bool, class T, class F> struct conditional { using type = T; };
template <class T, class F> struct conditional<false, T, F> { using type = F; };
template <bool B, class T, class F> using conditional_t = typename conditional<B, T, F>::type;

//: std::void_t
template <class...> using void_t = void;

//: std::is_integral std::is_integral_v
template <class T> struct is_integral : bool_constant<__is_integral(T)> {};
template <class T> constexpr bool is_integral_v = __is_integral(T);

//: std::is_arithmetic std::is_arithmetic_v
template <class T> struct is_arithmetic : bool_constant<__is_arithmetic(T)> {};
template <class T> constexpr bool is_arithmetic_v = __is_arithmetic(T);

//: std::is_floating_point std::is_floating_point_v
template <class T> struct is_floating_point : bool_constant<__is_floating_point(T)> {};
template <class T> constexpr bool is_floating_point_v = __is_floating_point(T);

//: std::is_signed std::is_signed_v
template <class T> struct is_signed : bool_constant<__is_signed(T)> {};
template <class T> constexpr bool is_signed_v = __is_signed(T);

//: std::is_unsigned std::is_unsigned_v
template <class T> struct is_unsigned : bool_constant<__is_unsigned(T)> {};
template <class T> constexpr bool is_unsigned_v = __is_unsigned(T);

//: std::is_void std::is_void_v
template <class T> struct is_void : bool_constant<__is_void(T)> {};
template <class T> constexpr bool is_void_v = __is_void(T);

//: std::is_enum std::is_enum_v
template <class T> struct is_enum : bool_constant<__is_enum(T)> {};
template <class T> constexpr bool is_enum_v = __is_enum(T);

//: std::is_class std::is_class_v
template <class T> struct is_class : bool_constant<__is_class(T)> {};
template <class T> constexpr bool is_class_v = __is_class(T);

//: std::is_union std::is_union_v
template <class T> struct is_union : bool_constant<__is_union(T)> {};
template <class T> constexpr bool is_union_v = __is_union(T);

//: std::is_pointer std::is_pointer_v
template <class T> struct is_pointer : bool_constant<__is_pointer(T)> {};
template <class T> constexpr bool is_pointer_v = __is_pointer(T);

//: std::is_array std::is_array_v
template <class T> struct is_array : bool_constant<__is_array(T)> {};
template <class T> constexpr bool is_array_v = __is_array(T);

//: std::is_function std::is_function_v
template <class T> struct is_function : bool_constant<__is_function(T)> {};
template <class T> constexpr bool is_function_v = __is_function(T);

//: std::is_scalar std::is_scalar_v
template <class T> struct is_scalar : bool_constant<__is_scalar(T)> {};
template <class T> constexpr bool is_scalar_v = __is_scalar(T);

//: std::is_const std::is_const_v
template <class T> struct is_const : bool_constant<__is_const(T)> {};
template <class T> constexpr bool is_const_v = __is_const(T);

//: std::is_volatile std::is_volatile_v
template <class T> struct is_volatile : bool_constant<__is_volatile(T)> {};
template <class T> constexpr bool is_volatile_v = __is_volatile(T);

//: std::is_reference std::is_reference_v
template <class T> struct is_reference : bool_constant<__is_reference(T)> {};
template <class T> constexpr bool is_reference_v = __is_reference(T);

//: std::is_lvalue_reference std::is_lvalue_reference_v
template <class T> struct is_lvalue_reference : bool_constant<__is_lvalue_reference(T)> {};
template <class T> constexpr bool is_lvalue_reference_v = __is_lvalue_reference(T);

//: std::is_rvalue_reference std::is_rvalue_reference_v
template <class T> struct is_rvalue_reference : bool_constant<__is_rvalue_reference(T)> {};
template <class T> constexpr bool is_rvalue_reference_v = __is_rvalue_reference(T);

//: std::is_empty std::is_empty_v
template <class T> struct is_empty : bool_constant<__is_empty(T)> {};
template <class T> constexpr bool is_empty_v = __is_empty(T);

//: std::is_trivial std::is_trivial_v
template <class T> struct is_trivial : bool_constant<__is_trivial(T)> {};
template <class T> constexpr bool is_trivial_v = __is_trivial(T);

//: std::is_pod std::is_pod_v
template <class T> struct is_pod : bool_constant<__is_pod(T)> {};
template <class T> constexpr bool is_pod_v = __is_pod(T);

//: std::is_trivially_copyable std::is_trivially_copyable_v
template <class T> struct is_trivially_copyable : bool_constant<__is_trivially_copyable(T)> {};
template <class T> constexpr bool is_trivially_copyable_v = __is_trivially_copyable(T);

//: std::is_standard_layout std::is_standard_layout_v
template <class T> struct is_standard_layout : bool_constant<__is_standard_layout(T)> {};
template <class T> constexpr bool is_standard_layout_v = __is_standard_layout(T);

//: std::is_same std::is_same_v
template <class A, class B> struct is_same : bool_constant<__is_same(A, B)> {};
template <class A, class B> constexpr bool is_same_v = __is_same(A, B);

//: std::is_base_of std::is_base_of_v
template <class A, class B> struct is_base_of : bool_constant<__is_base_of(A, B)> {};
template <class A, class B> constexpr bool is_base_of_v = __is_base_of(A, B);

//: std::is_convertible std::is_convertible_v
template <class A, class B> struct is_convertible : bool_constant<__is_convertible(A, B)> {};
template <class A, class B> constexpr bool is_convertible_v = __is_convertible(A, B);

//: std::remove_cv std::remove_cv_t
template <class T> struct remove_cv { using type = __remove_cv(T); };
template <class T> using remove_cv_t = typename remove_cv<T>::type;

//: std::remove_const std::remove_const_t
template <class T> struct remove_const { using type = __remove_const(T); };
template <class T> using remove_const_t = typename remove_const<T>::type;

//: std::remove_volatile std::remove_volatile_t
template <class T> struct remove_volatile { using type = __remove_volatile(T); };
template <class T> using remove_volatile_t = typename remove_volatile<T>::type;

//: std::remove_reference std::remove_reference_t
template <class T> struct remove_reference { using type = __remove_reference_t(T); };
template <class T> using remove_reference_t = typename remove_reference<T>::type;

//: std::remove_cvref std::remove_cvref_t
template <class T> struct remove_cvref { using type = __remove_cvref(T); };
template <class T> using remove_cvref_t = typename remove_cvref<T>::type;

//: std::remove_pointer std::remove_pointer_t
template <class T> struct remove_pointer { using type = __remove_pointer(T); };
template <class T> using remove_pointer_t = typename remove_pointer<T>::type;

//: std::remove_extent std::remove_extent_t
template <class T> struct remove_extent { using type = __remove_extent(T); };
template <class T> using remove_extent_t = typename remove_extent<T>::type;

//: std::remove_all_extents std::remove_all_extents_t
template <class T> struct remove_all_extents { using type = __remove_all_extents(T); };
template <class T> using remove_all_extents_t = typename remove_all_extents<T>::type;

//: std::add_pointer std::add_pointer_t
template <class T> struct add_pointer { using type = __add_pointer(T); };
template <class T> using add_pointer_t = typename add_pointer<T>::type;

//: std::decay std::decay_t
template <class T> struct decay { using type = __decay(T); };
template <class T> using decay_t = typename decay<T>::type;

//: std::make_signed std::make_signed_t
template <class T> struct make_signed { using type = __make_signed(T); };
template <class T> using make_signed_t = typename make_signed<T>::type;

//: std::make_unsigned std::make_unsigned_t
template <class T> struct make_unsigned { using type = __make_unsigned(T); };
template <class T> using make_unsigned_t = typename make_unsigned<T>::type;

//: std::underlying_type std::underlying_type_t
template <class T> struct underlying_type { using type = __underlying_type(T); };
template <class T> using underlying_type_t = typename underlying_type<T>::type;

//: std::add_const std::add_const_t
template <class T> struct add_const { using type = const T; };
template <class T> using add_const_t = typename add_const<T>::type;

//: std::add_lvalue_reference std::add_lvalue_reference_t
template <class T> struct add_lvalue_reference { using type = T &; };
template <class T> using add_lvalue_reference_t = typename add_lvalue_reference<T>::type;

//: std::type_identity std::type_identity_t
template <class T> struct type_identity { using type = T; };
template <class T> using type_identity_t = typename type_identity<T>::type;

//: std::conjunction std::conjunction_v
template <class... T> struct conjunction : bool_constant<(bool(T::value) && ...)> {};
template <class... T> constexpr bool conjunction_v = (bool(T::value) && ...);

//: std::disjunction std::disjunction_v
template <class... T> struct disjunction : bool_constant<(bool(T::value) || ...)> {};
template <class... T> constexpr bool disjunction_v = (bool(T::value) || ...);

//: std::negation std::negation_v
template <class... T> struct negation : bool_constant<(!T::value && ...)> {};
template <class... T> constexpr bool negation_v = (!T::value && ...);

//: std::common_type std::common_type_t
template <class A, class B = A> struct common_type {
  using type = __decay(decltype(true ? declval<A>() : declval<B>()));
};
template <class A, class B = A> using common_type_t = typename common_type<A, B>::type;

//: std::invoke_result std::invoke_result_t
template <class F, class... A> using invoke_result_t = decltype(declval<F>()(declval<A>()...));
template <class F, class... A> struct invoke_result { using type = invoke_result_t<F, A...>; };

//: std::same_as std::derived_from std::convertible_to std::integral std::floating_point std::signed_integral std::unsigned_integral
template <class A, class B> concept same_as = __is_same(A, B);
template <class A, class B> concept derived_from = __is_base_of(B, A);
template <class A, class B> concept convertible_to = __is_convertible(A, B);
template <class T> concept integral = __is_integral(T);
template <class T> concept floating_point = __is_floating_point(T);
template <class T> concept signed_integral = __is_integral(T) && __is_signed(T);
template <class T> concept unsigned_integral = __is_unsigned(T);

//: std::declval
template <class T> T &&declval();

//: std::move std::forward
template <class T> constexpr __remove_reference_t(T) &&move(T &&value) {
  return static_cast<__remove_reference_t(T) &&>(value);
}
template <class T> constexpr T &&forward(remove_reference_t<T> &value) { return static_cast<T &&>(value); }
template <class T> constexpr T &&forward(remove_reference_t<T> &&value) { return static_cast<T &&>(value); }

//: std::swap
template <class T> constexpr void swap(T &, T &);

//: std::bit_cast
template <class To, class From> constexpr To bit_cast(const From &);

//: std::size
template <class T, size_t N> constexpr size_t size(const T (&)[N]) { return N; }
template <class C> constexpr auto size(const C &all) -> decltype(all.size()) { return all.size(); }

//: std::ranges
namespace ranges { using std::size; using namespace __not_modelled; }

//: std::min std::max std::clamp
template <class T> constexpr const T &min(const T &a, const T &b) { return b < a ? b : a; }
template <class T> constexpr const T &max(const T &a, const T &b) { return a < b ? b : a; }
template <class T, class Less> constexpr const T &min(const T &, const T &, Less);
template <class T, class Less> constexpr const T &max(const T &, const T &, Less);
template <class T> constexpr T min(initializer_list<T>);
template <class T> constexpr T max(initializer_list<T>);
template <class T> constexpr const T &clamp(const T &v, const T &low, const T &high) {
  return v < low ? low : high < v ? high : v;
}

//: std::integer_sequence std::index_sequence std::make_integer_sequence std::make_index_sequence std::index_sequence_for
template <class T, T... I> struct integer_sequence {
  using value_type = T;
  static constexpr size_t size() { return sizeof...(I); }
};
template <class S, bool Odd> struct __doubled;
template <class T, T... I> struct __doubled<integer_sequence<T, I...>, false> {
  using type = integer_sequence<T, I..., T(sizeof...(I) + I)...>;
};
template <class T, T... I> struct __doubled<integer_sequence<T, I...>, true> {
  using type = integer_sequence<T, I..., T(sizeof...(I) + I)..., T(2 * sizeof...(I))>;
};
template <class T, size_t N> struct __counted : __doubled<typename __counted<T, N / 2>::type, N % 2 == 1> {};
template <class T> struct __counted<T, 0> { using type = integer_sequence<T>; };
template <size_t... I> using index_sequence = integer_sequence<size_t, I...>;
template <class T, T N> using make_integer_sequence = typename __counted<T, N>::type;
template <size_t N> using make_index_sequence = typename __counted<size_t, N>::type;
template <class... T> using index_sequence_for = make_index_sequence<sizeof...(T)>;

//: std::array
template <class T, size_t N> struct array {
  T _M_elems[N];
  using value_type = T;
  using size_type = size_t;
  using iterator = T *;
  using const_iterator = const T *;
  constexpr T &operator[](size_t index) { return _M_elems[index]; }
  constexpr const T &operator[](size_t index) const { return _M_elems[index]; }
  constexpr size_t size() const { return N; }
  constexpr bool empty() const { return N == 0; }
  constexpr void fill(const T &);
  constexpr void swap(array &);
  constexpr size_t max_size() const { return N; }
  constexpr const T *cbegin() const;
  constexpr const T *cend() const;
  __unknown<> rbegin() const;
  __unknown<> rend() const;
  constexpr T &at(size_t);
  constexpr const T &at(size_t) const;
  constexpr T &front();
  constexpr const T &front() const;
  constexpr T &back();
  constexpr const T &back() const;
  constexpr T *data();
  constexpr const T *data() const;
  constexpr T *begin();
  constexpr const T *begin() const;
  constexpr T *end();
  constexpr const T *end() const;
};
template <class T, class... U> array(T, U...) -> array<T, 1 + sizeof...(U)>;

//: std::pair std::make_pair
template <class A, class B> struct pair {
  A first;
  B second;
  using first_type = A;
  using second_type = B;
  constexpr pair() : first(), second() {}
  constexpr pair(const A &a, const B &b) : first(a), second(b) {}
  template <class C, class D> constexpr pair(const pair<C, D> &);
};
template <class A, class B> constexpr pair<__decay(A), __decay(B)> make_pair(A &&, B &&);

//: std::plus
template <class T = void> struct plus { constexpr T operator()(const T &, const T &) const; };
template <> struct plus<void> {
  template <class A, class B> constexpr auto operator()(A a, B b) const -> decltype(a + b);
};

//: std::minus
template <class T = void> struct minus { constexpr T operator()(const T &, const T &) const; };
template <> struct minus<void> {
  template <class A, class B> constexpr auto operator()(A a, B b) const -> decltype(a - b);
};

//: std::multiplies
template <class T = void> struct multiplies { constexpr T operator()(const T &, const T &) const; };
template <> struct multiplies<void> {
  template <class A, class B> constexpr auto operator()(A a, B b) const -> decltype(a * b);
};

//: std::less
template <class T = void> struct less { constexpr bool operator()(const T &, const T &) const; };
template <> struct less<void> {
  template <class A, class B> constexpr auto operator()(A a, B b) const -> decltype(a < b);
};

//: std::greater
template <class T = void> struct greater { constexpr bool operator()(const T &, const T &) const; };
template <> struct greater<void> {
  template <class A, class B> constexpr auto operator()(A a, B b) const -> decltype(a > b);
};

//: std::numeric_limits
template <class T, bool = __is_integral(T)> struct __limits {
  static constexpr int digits = 8 * sizeof(T) - __is_signed(T);
  static constexpr T max() { return T(~0ull >> (64 - digits)); }
  static constexpr T min() { return __is_signed(T) ? -max() - 1 : 0; }
  static constexpr T lowest() { return min(); }
  static constexpr T epsilon() { return 0; }
  static constexpr T infinity() { return 0; }
};
template <class T> struct __limits<T, false> {
  static constexpr bool __is_wide = sizeof(T) > 4;
  static constexpr int digits = __is_wide ? 53 : 24;
  static constexpr T max() { return __is_wide ? 1.7976931348623157e308 : 3.40282347e38; }
  static constexpr T min() { return __is_wide ? 2.2250738585072014e-308 : 1.17549435e-38; }
  static constexpr T lowest() { return -max(); }
  static constexpr T epsilon() { return __is_wide ? 0x1p-52 : 0x1p-23; }
  static constexpr T infinity() { return __builtin_inf(); }
};
template <class T> struct numeric_limits : __limits<T> {
  static constexpr bool is_integer = __is_integral(T), is_signed = __is_signed(T);
  static constexpr bool has_infinity = __is_floating_point(T), has_quiet_NaN = has_infinity;
  static constexpr T quiet_NaN();
  static constexpr T signaling_NaN();
  static constexpr T denorm_min();
  using namespace __not_modelled;
};

//: std::complex
template <class T> struct complex {
  using value_type = T;
  constexpr complex(const T &real = T(), const T &imag = T());
  template <class U> constexpr complex(const complex<U> &);
  constexpr complex(_Complex float);
  constexpr T real() const;
  constexpr T imag() const;
  constexpr void real(T);
  constexpr void imag(T);
  constexpr complex &operator=(const T &);
  constexpr complex &operator+=(const T &);
  template <class U> constexpr complex &operator+=(const complex<U> &);
  constexpr complex &operator-=(const T &);
  template <class U> constexpr complex &operator-=(const complex<U> &);
  constexpr complex &operator*=(const T &);
  template <class U> constexpr complex &operator*=(const complex<U> &);
  constexpr complex &operator/=(const T &);
  template <class U> constexpr complex &operator/=(const complex<U> &);
private:
  T __real_part, __imag_part;
};
template <class T> constexpr complex<T> operator+(const complex<T> &, const complex<T> &);
template <class T> constexpr complex<T> operator+(const complex<T> &, const T &);
template <class T> constexpr complex<T> operator+(const T &, const complex<T> &);
template <class T> constexpr complex<T> operator-(const complex<T> &, const complex<T> &);
template <class T> constexpr complex<T> operator-(const complex<T> &, const T &);
template <class T> constexpr complex<T> operator-(const T &, const complex<T> &);
template <class T> constexpr complex<T> operator*(const complex<T> &, const complex<T> &);
template <class T> constexpr complex<T> operator*(const complex<T> &, const T &);
template <class T> constexpr complex<T> operator*(const T &, const complex<T> &);
template <class T> constexpr complex<T> operator/(const complex<T> &, const complex<T> &);
template <class T> constexpr complex<T> operator/(const complex<T> &, const T &);
template <class T> constexpr complex<T> operator/(const T &, const complex<T> &);
template <class T> constexpr bool operator==(const complex<T> &, const complex<T> &);
template <class T> constexpr bool operator==(const complex<T> &, const T &);
template <class T> constexpr bool operator==(const T &, const complex<T> &);
template <class T> constexpr bool operator!=(const complex<T> &, const complex<T> &);
template <class T> constexpr bool operator!=(const complex<T> &, const T &);
template <class T> constexpr bool operator!=(const T &, const complex<T> &);
template <class T> constexpr complex<T> operator+(const complex<T> &);
template <class T> constexpr complex<T> operator-(const complex<T> &);

//: std::real
template <class T> T real(const complex<T> &);
template <class T> __promoted<T> real(T);

//: std::imag
template <class T> T imag(const complex<T> &);
template <class T> __promoted<T> imag(T);

//: std::abs
template <class T> T abs(const complex<T> &);

//: std::arg
template <class T> T arg(const complex<T> &);
template <class T> __promoted<T> arg(T);

//: std::norm
template <class T> T norm(const complex<T> &);
template <class T> __promoted<T> norm(T);

//: std::conj
template <class T> complex<T> conj(const complex<T> &);

//: std::proj
template <class T> complex<T> proj(const complex<T> &);

//: std::exp
template <class T> complex<T> exp(const complex<T> &);

//: std::log
template <class T> complex<T> log(const complex<T> &);

//: std::log10
template <class T> complex<T> log10(const complex<T> &);

//: std::sqrt
template <class T> complex<T> sqrt(const complex<T> &);

//: std::sin
template <class T> complex<T> sin(const complex<T> &);

//: std::cos
template <class T> complex<T> cos(const complex<T> &);

//: std::tan
template <class T> complex<T> tan(const complex<T> &);

//: std::sinh
template <class T> complex<T> sinh(const complex<T> &);

//: std::cosh
template <class T> complex<T> cosh(const complex<T> &);

//: std::tanh
template <class T> complex<T> tanh(const complex<T> &);

//: std::asin
template <class T> complex<T> asin(const complex<T> &);

//: std::acos
template <class T> complex<T> acos(const complex<T> &);

//: std::atan
template <class T> complex<T> atan(const complex<T> &);

//: std::polar
template <class T> complex<T> polar(const T &, const T & = T());

//: std::pow
template <class T, class U> complex<T> pow(const complex<T> &, const U &);
template <class T> complex<T> pow(const T &, const complex<T> &);
