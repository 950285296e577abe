template<>
enum t0 {
