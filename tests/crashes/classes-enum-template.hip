template<> struct S : {
template< T> enum S<>:
