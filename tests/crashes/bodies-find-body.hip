template<typename ...> struct X {
  __device__ void f(int
};< A;
template< ...T>
void X<A<((T()))>...>::f(int) {} g {
  X<>().f(0)
