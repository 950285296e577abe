// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -fsyntax-only -verify %s

#define JOIN(a, b) a##b // expected-note {{previous definition is here}}
#define COUNT(...) THIRD(__VA_ARGS__, 2, 1)
#define THIRD(a, b, c, ...) c
#define TEXT(x) #x
_Static_assert(JOIN(1, 2) == 12 && COUNT(x, y) == 2 && sizeof(TEXT(a  b)) == 4, "");
#define JOIN(a, b) b##a // expected-warning {{'JOIN' macro redefined}} expected-note {{macro 'JOIN' defined here}}
#define BROKEN(a) # b // expected-error {{'#' is not followed by a macro parameter}}
constant int few = JOIN(1); // expected-error {{too few arguments provided to function-like macro invocation}} expected-error {{use of undeclared identifier 'JOIN'}}
#if 1 / 0 // expected-error {{division by zero in preprocessor expression}}
#endif
#if defined(__AMDGCN__) && __has_builtin(__builtin_amdgcn_s_barrier) && !__has_include("absent.h")
#else
#error the wrong branch
#endif
#endif // expected-error {{#endif without #if}}
#define HEADER "absent.h"
#include HEADER // expected-error {{'absent.h' file not found}}
