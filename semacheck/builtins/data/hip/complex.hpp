// The types of <hip/hip_complex.h>.

//: hipFloatComplex hipDoubleComplex hipComplex
typedef float2 hipFloatComplex;
typedef double2 hipDoubleComplex;
typedef hipFloatComplex hipComplex;
