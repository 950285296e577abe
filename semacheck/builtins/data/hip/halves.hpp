// The 16-bit floats. Their conversions are more generous here than in some releases of ROCm.

//: _Float16_2
typedef _Float16 _Float16_2 __attribute__((ext_vector_type(2)));

//: __half_raw __half half
struct __half_raw { union { _Float16 data; unsigned short x; }; };
struct __half {
  __half() = default;
  constexpr __half(const __half_raw &);
  constexpr __half(_Float16);
  template <class T> requires(__is_arithmetic(T)) constexpr __half(T);
  template <class T> requires(__is_arithmetic(T)) volatile __half &operator=(T) volatile;
  volatile __half &operator=(const volatile __half &) volatile;
  operator __half_raw() const volatile;
  operator float() const volatile;
  friend __half operator+(const __half &, const __half &);
  __half &operator+=(const __half &);
  friend __half operator-(const __half &, const __half &);
  __half &operator-=(const __half &);
  friend __half operator*(const __half &, const __half &);
  __half &operator*=(const __half &);
  friend __half operator/(const __half &, const __half &);
  __half &operator/=(const __half &);
  friend bool operator==(const __half &, const __half &);
  friend bool operator!=(const __half &, const __half &);
  friend bool operator<(const __half &, const __half &);
  friend bool operator>(const __half &, const __half &);
  friend bool operator<=(const __half &, const __half &);
  friend bool operator>=(const __half &, const __half &);
  __half operator+() const;
  __half &operator++();
  __half operator++(int);
  __half operator-() const;
  __half &operator--();
  __half operator--(int);
  unsigned short __x;
};
using half = __half;

//: __half2_raw __half2 half2
struct __half2_raw { union { struct { __half_raw x, y; }; _Float16_2 data; }; };
struct alignas(4) __half2 {
  __half x, y;
  __half2() = default;
  constexpr __half2(const __half &, const __half &);
  constexpr __half2(const __half2_raw &);
  constexpr __half2(_Float16_2);
  operator __half2_raw() const;
  operator _Float16_2() const;
  __attribute__((property)) _Float16_2 &data;
  friend __half2 operator+(const __half2 &, const __half2 &);
  __half2 &operator+=(const __half2 &);
  friend __half2 operator-(const __half2 &, const __half2 &);
  __half2 &operator-=(const __half2 &);
  friend __half2 operator*(const __half2 &, const __half2 &);
  __half2 &operator*=(const __half2 &);
  friend __half2 operator/(const __half2 &, const __half2 &);
  __half2 &operator/=(const __half2 &);
  friend bool operator==(const __half2 &, const __half2 &);
  friend bool operator!=(const __half2 &, const __half2 &);
  friend bool operator<(const __half2 &, const __half2 &);
  friend bool operator>(const __half2 &, const __half2 &);
  friend bool operator<=(const __half2 &, const __half2 &);
  friend bool operator>=(const __half2 &, const __half2 &);
  __half2 operator+() const;
  __half2 &operator++();
  __half2 operator++(int);
  __half2 operator-() const;
  __half2 &operator--();
  __half2 operator--(int);
};
using half2 = __half2;

//: __hip_bfloat16_raw __hip_bfloat16
struct __hip_bfloat16_raw { unsigned short x; };
struct __hip_bfloat16 {
  __hip_bfloat16() = default;
  constexpr __hip_bfloat16(const __hip_bfloat16_raw &);
  constexpr __hip_bfloat16(float);
  template <class T> requires(__is_arithmetic(T)) constexpr __hip_bfloat16(T);
  template <class T> requires(__is_arithmetic(T)) volatile __hip_bfloat16 &operator=(T) volatile;
  volatile __hip_bfloat16 &operator=(const volatile __hip_bfloat16 &) volatile;
  operator __hip_bfloat16_raw() const volatile;
  operator float() const volatile;
  friend __hip_bfloat16 operator+(const __hip_bfloat16 &, const __hip_bfloat16 &);
  __hip_bfloat16 &operator+=(const __hip_bfloat16 &);
  friend __hip_bfloat16 operator-(const __hip_bfloat16 &, const __hip_bfloat16 &);
  __hip_bfloat16 &operator-=(const __hip_bfloat16 &);
  friend __hip_bfloat16 operator*(const __hip_bfloat16 &, const __hip_bfloat16 &);
  __hip_bfloat16 &operator*=(const __hip_bfloat16 &);
  friend __hip_bfloat16 operator/(const __hip_bfloat16 &, const __hip_bfloat16 &);
  __hip_bfloat16 &operator/=(const __hip_bfloat16 &);
  friend bool operator==(const __hip_bfloat16 &, const __hip_bfloat16 &);
  friend bool operator!=(const __hip_bfloat16 &, const __hip_bfloat16 &);
  friend bool operator<(const __hip_bfloat16 &, const __hip_bfloat16 &);
  friend bool operator>(const __hip_bfloat16 &, const __hip_bfloat16 &);
  friend bool operator<=(const __hip_bfloat16 &, const __hip_bfloat16 &);
  friend bool operator>=(const __hip_bfloat16 &, const __hip_bfloat16 &);
  __hip_bfloat16 operator+() const;
  __hip_bfloat16 &operator++();
  __hip_bfloat16 operator++(int);
  __hip_bfloat16 operator-() const;
  __hip_bfloat16 &operator--();
  __hip_bfloat16 operator--(int);
  unsigned short __x;
};

//: __hip_bfloat162_raw __hip_bfloat162
struct __hip_bfloat162_raw { unsigned short x, y; };
struct alignas(4) __hip_bfloat162 {
  __hip_bfloat16 x, y;
  __hip_bfloat162() = default;
  constexpr __hip_bfloat162(const __hip_bfloat16 &, const __hip_bfloat16 &);
  constexpr __hip_bfloat162(const __hip_bfloat162_raw &);
  operator __hip_bfloat162_raw() const;
  operator float2() const;
  friend __hip_bfloat162 operator+(const __hip_bfloat162 &, const __hip_bfloat162 &);
  __hip_bfloat162 &operator+=(const __hip_bfloat162 &);
  friend __hip_bfloat162 operator-(const __hip_bfloat162 &, const __hip_bfloat162 &);
  __hip_bfloat162 &operator-=(const __hip_bfloat162 &);
  friend __hip_bfloat162 operator*(const __hip_bfloat162 &, const __hip_bfloat162 &);
  __hip_bfloat162 &operator*=(const __hip_bfloat162 &);
  friend __hip_bfloat162 operator/(const __hip_bfloat162 &, const __hip_bfloat162 &);
  __hip_bfloat162 &operator/=(const __hip_bfloat162 &);
  friend bool operator==(const __hip_bfloat162 &, const __hip_bfloat162 &);
  friend bool operator!=(const __hip_bfloat162 &, const __hip_bfloat162 &);
  friend bool operator<(const __hip_bfloat162 &, const __hip_bfloat162 &);
  friend bool operator>(const __hip_bfloat162 &, const __hip_bfloat162 &);
  friend bool operator<=(const __hip_bfloat162 &, const __hip_bfloat162 &);
  friend bool operator>=(const __hip_bfloat162 &, const __hip_bfloat162 &);
  __hip_bfloat162 operator+() const;
  __hip_bfloat162 &operator++();
  __hip_bfloat162 operator++(int);
  __hip_bfloat162 operator-() const;
  __hip_bfloat162 &operator--();
  __hip_bfloat162 operator--(int);
};

//: hip_bfloat16
struct hip_bfloat16 {
  uint16_t data;
  enum truncate_t { truncate };
  hip_bfloat16() = default;
  explicit hip_bfloat16(float);
  explicit hip_bfloat16(float, truncate_t);
  operator float() const;
  hip_bfloat16 &operator=(const float &);
  static hip_bfloat16 round_to_bfloat16(float);
  static hip_bfloat16 round_to_bfloat16(float, truncate_t);
  friend hip_bfloat16 operator+(const hip_bfloat16 &, const hip_bfloat16 &);
  hip_bfloat16 &operator+=(const hip_bfloat16 &);
  friend hip_bfloat16 operator-(const hip_bfloat16 &, const hip_bfloat16 &);
  hip_bfloat16 &operator-=(const hip_bfloat16 &);
  friend hip_bfloat16 operator*(const hip_bfloat16 &, const hip_bfloat16 &);
  hip_bfloat16 &operator*=(const hip_bfloat16 &);
  friend hip_bfloat16 operator/(const hip_bfloat16 &, const hip_bfloat16 &);
  hip_bfloat16 &operator/=(const hip_bfloat16 &);
  friend bool operator==(const hip_bfloat16 &, const hip_bfloat16 &);
  friend bool operator!=(const hip_bfloat16 &, const hip_bfloat16 &);
  friend bool operator<(const hip_bfloat16 &, const hip_bfloat16 &);
  friend bool operator>(const hip_bfloat16 &, const hip_bfloat16 &);
  friend bool operator<=(const hip_bfloat16 &, const hip_bfloat16 &);
  friend bool operator>=(const hip_bfloat16 &, const hip_bfloat16 &);
  hip_bfloat16 operator+() const;
  hip_bfloat16 &operator++();
  hip_bfloat16 operator++(int);
  hip_bfloat16 operator-() const;
  hip_bfloat16 &operator--();
  hip_bfloat16 operator--(int);
};
