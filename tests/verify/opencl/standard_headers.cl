// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -ffreestanding -fsyntax-only -verify %s

#include <float.h>
#include <limits.h>
#include <stddef.h>
#include <stdint.h>
struct Pair { uint8_t first; int32_t second; };
_Static_assert(offsetof(struct Pair, second) == 4, "");
_Static_assert(INT32_MAX == INT_MAX && UINT_MAX == UINT32_MAX && FLT_MANT_DIG == 24, "");
// expected-no-diagnostics
