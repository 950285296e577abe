"""Which spellings are keywords. Those that the parser treats alike share a kind."""

from __future__ import annotations

from typing import Final

from semacheck.lex import tokens as t
from semacheck.lex.tokens import Name
from semacheck.targets.language import Language

IMAGE_TYPES: Final = (
    "image1d_t image1d_array_t image1d_buffer_t image2d_t image2d_array_t image2d_depth_t "
    "image2d_array_depth_t image2d_msaa_t image2d_array_msaa_t image2d_msaa_depth_t "
    "image2d_array_msaa_depth_t image3d_t"
)

_KEYWORDS: Final = {
    t.KW_TYPE_WORD: (
        "void char int float double _Bool bool half __fp16 _Float16 __bf16 __int128 __float128 "
        "__auto_type " + IMAGE_TYPES
    ),
    t.KW_SIGN: "signed __signed __signed__ unsigned",
    t.KW_SHORT: "short",
    t.KW_LONG: "long",
    t.KW_COMPLEX: "_Complex __complex __complex__",
    t.KW_STRUCT: "struct",
    t.KW_UNION: "union",
    t.KW_ENUM: "enum",
    t.KW_TYPEOF: "__typeof __typeof__ __typeof_unqual __typeof_unqual__",
    t.KW_CONST: "const __const __const__",
    t.KW_VOLATILE: "volatile __volatile __volatile__",
    t.KW_RESTRICT: "restrict __restrict __restrict__",
    t.KW_ADDRESS_SPACE: (
        "global __global local __local constant __constant private __private generic __generic"
    ),
    t.KW_ACCESS: "read_only __read_only write_only __write_only read_write __read_write",
    t.KW_NULLABILITY: (
        "_Nonnull _Nullable _Null_unspecified __cdecl __stdcall __fastcall __thiscall __vectorcall "
        "__regcall __pascal"
    ),
    t.KW_ATTRIBUTE: "__attribute __attribute__",
    t.KW_STORAGE: "typedef extern static auto register __private_extern__",
    t.KW_THREAD_LOCAL: "_Thread_local __thread",
    t.KW_INLINE: "inline __inline __inline__",
    t.KW_SPECIFIER: "_Noreturn",
    t.KW_KERNEL: "kernel __kernel",
    t.KW_ALIGNAS: "_Alignas",
    t.KW_STATIC_ASSERT: "_Static_assert",
    t.KW_IF: "if",
    t.KW_ELSE: "else",
    t.KW_SWITCH: "switch",
    t.KW_CASE: "case",
    t.KW_DEFAULT: "default",
    t.KW_WHILE: "while",
    t.KW_DO: "do",
    t.KW_FOR: "for",
    t.KW_GOTO: "goto",
    t.KW_CONTINUE: "continue",
    t.KW_BREAK: "break",
    t.KW_RETURN: "return",
    t.KW_ASM: "__asm __asm__",
    t.KW_LABEL: "__label__",
    t.KW_EXTENSION: "__extension__",
    t.KW_SIZEOF: "sizeof",
    t.KW_ALIGNOF: "_Alignof __alignof __alignof__",
    t.KW_VEC_STEP: "vec_step __builtin_vectorelements",
    t.KW_BOOLEAN: "true false",
    t.KW_FUNCTION_NAME: "__func__ __FUNCTION__ __PRETTY_FUNCTION__",
    t.KW_GENERIC: "_Generic",
    t.KW_COMPLEX_PART: "__real __real__ __imag __imag__",
    t.KW_BUILTIN_FORM: (
        "__builtin_astype __builtin_convertvector __builtin_bit_cast __builtin_offsetof "
        "__builtin_choose_expr __builtin_types_compatible_p __builtin_va_arg __builtin_LINE "
        "__builtin_COLUMN __builtin_FILE __builtin_FILE_NAME __builtin_FUNCTION"
    ),
}


_ONLY_IN_OPENCL: Final = f"_Bool half restrict vec_step {IMAGE_TYPES} " + " ".join(
    [_KEYWORDS[kind] for kind in (t.KW_ADDRESS_SPACE, t.KW_ACCESS, t.KW_KERNEL)]
)
_CXX_KEYWORDS: Final = {
    t.KW_TYPE_WORD: "auto wchar_t char16_t char32_t",
    t.KW_STRUCT: "class",
    t.KW_THREAD_LOCAL: "thread_local",
    t.KW_SPECIFIER: "constexpr explicit friend mutable virtual __noinline__",
    t.KW_ALIGNAS: "alignas",
    t.KW_STATIC_ASSERT: "static_assert",
    t.KW_ALIGNOF: "alignof",
    t.KW_ASM: "asm",
    t.KW_TYPEOF: "typeof",
    t.KW_TEMPLATE: "template",
    t.KW_TYPENAME: "typename",
    t.KW_DECLTYPE: "decltype __decltype",
    t.KW_OPERATOR: "operator",
    t.KW_NAMESPACE: "namespace",
    t.KW_USING: "using",
    t.KW_THIS: "this",
    t.KW_NULLPTR: "nullptr __null __nullptr",
    t.KW_NAMED_CAST: "const_cast static_cast reinterpret_cast dynamic_cast",
    t.KW_NEW: "new",
    t.KW_DELETE: "delete",
    t.KW_THROW: "throw",
    t.KW_TRY: "try",
    t.KW_CATCH: "catch",
    t.KW_NOEXCEPT: "noexcept",
    t.KW_ACCESS_LABEL: "public protected private",
    t.KW_UNSUPPORTED: "typeid __declspec _BitInt _ExtInt _Atomic",
    t.AMP_AMP: "and",
    t.PIPE_PIPE: "or",
    t.EXCLAIM: "not",
    t.EXCLAIM_EQUAL: "not_eq",
    t.AMP: "bitand",
    t.PIPE: "bitor",
    t.CARET: "xor",
    t.TILDE: "compl",
    t.AMP_EQUAL: "and_eq",
    t.PIPE_EQUAL: "or_eq",
    t.CARET_EQUAL: "xor_eq",
}
_CXX20_KEYWORDS: Final = {
    t.KW_TYPE_WORD: "char8_t",
    t.KW_SPECIFIER: "consteval constinit",
    t.KW_REQUIRES: "requires",
    t.KW_CONCEPT: "concept",
    t.KW_UNSUPPORTED: "co_await co_return co_yield",
}


def _names(keywords: dict[int, str]) -> dict[str, Name]:
    return {word: Name(word, kind) for kind, words in keywords.items() for word in words.split()}


def _cxx_names(version: int) -> dict[str, Name]:
    names = _names(_KEYWORDS)
    for word in _ONLY_IN_OPENCL.split():
        del names[word]
    return names | _names(_CXX_KEYWORDS) | (_names(_CXX20_KEYWORDS) if version >= 20 else {})


def library_keywords() -> dict[str, Name]:
    """The model of the libraries is written in C++20, whatever the program is."""
    return _cxx_names(20)


def keyword_names(language: Language) -> dict[str, Name]:
    if language.is_hip:
        return _cxx_names(language.options.cxx_version)
    names = _names(_KEYWORDS)
    if language.version >= 200:
        names["pipe"] = Name("pipe", t.KW_PIPE)
    if language.has_gnu_keywords:
        names["asm"] = Name("asm", t.KW_ASM)
        names["typeof"] = Name("typeof", t.KW_TYPEOF)
    return names
