"""Token kinds, tokens, and the interned names that identifiers share.

Kinds are plain integer constants, which compiled code compares in one instruction.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import mypyc_attr

from semacheck.source.locations import Located
from semacheck.source.open_values import OpenValue

# Tokens with no fixed spelling.
EOF: Final = 0
END_OF_DIRECTIVE: Final = 1
IDENTIFIER: Final = 2
NUMBER: Final = 3
CHARACTER: Final = 4
STRING: Final = 5
HEADER_NAME: Final = 6
UNKNOWN: Final = 7
PLACEMARKER: Final = 8
PRAGMA: Final = 9

# Punctuators. Compound assignments come in the order of their operators.
L_PAREN: Final = 10
R_PAREN: Final = 11
L_SQUARE: Final = 12
R_SQUARE: Final = 13
L_BRACE: Final = 14
R_BRACE: Final = 15
PERIOD: Final = 16
ELLIPSIS: Final = 17
ARROW: Final = 18
PLUS_PLUS: Final = 19
MINUS_MINUS: Final = 20
TILDE: Final = 21
EXCLAIM: Final = 22
SEMI: Final = 23
COLON: Final = 24
COLON_COLON: Final = 25
HASH: Final = 26
HASH_HASH: Final = 27
COMMA: Final = 28
QUESTION: Final = 29
STAR: Final = 30
SLASH: Final = 31
PERCENT: Final = 32
PLUS: Final = 33
MINUS: Final = 34
LESS_LESS: Final = 35
GREATER_GREATER: Final = 36
AMP: Final = 37
CARET: Final = 38
PIPE: Final = 39
LESS: Final = 40
GREATER: Final = 41
LESS_EQUAL: Final = 42
GREATER_EQUAL: Final = 43
EQUAL_EQUAL: Final = 44
EXCLAIM_EQUAL: Final = 45
AMP_AMP: Final = 46
PIPE_PIPE: Final = 47
EQUAL: Final = 48
STAR_EQUAL: Final = 49
SLASH_EQUAL: Final = 50
PERCENT_EQUAL: Final = 51
PLUS_EQUAL: Final = 52
MINUS_EQUAL: Final = 53
LESS_LESS_EQUAL: Final = 54
GREATER_GREATER_EQUAL: Final = 55
AMP_EQUAL: Final = 56
CARET_EQUAL: Final = 57
PIPE_EQUAL: Final = 58

# Keywords that start a type specifier. A TYPE_WORD is one such as `int` or `image2d_t`.
KW_TYPE_WORD: Final = 59
KW_SIGN: Final = 60
KW_SHORT: Final = 61
KW_LONG: Final = 62
KW_COMPLEX: Final = 63
KW_STRUCT: Final = 64
KW_UNION: Final = 65
KW_ENUM: Final = 66
KW_TYPEOF: Final = 67
KW_PIPE: Final = 69

# Keywords that qualify a type.
KW_CONST: Final = 70
KW_VOLATILE: Final = 71
KW_RESTRICT: Final = 72
KW_ADDRESS_SPACE: Final = 73
KW_ACCESS: Final = 74
KW_NULLABILITY: Final = 75
KW_ATTRIBUTE: Final = 76

# The other declaration specifiers.
KW_STORAGE: Final = 77
KW_THREAD_LOCAL: Final = 78
KW_INLINE: Final = 79
KW_SPECIFIER: Final = 80  # Such as `_Noreturn` and `constexpr`.
KW_KERNEL: Final = 81
KW_ALIGNAS: Final = 82

# Keywords of statements and expressions.
KW_STATIC_ASSERT: Final = 83
KW_IF: Final = 84
KW_ELSE: Final = 85
KW_SWITCH: Final = 86
KW_CASE: Final = 87
KW_DEFAULT: Final = 88
KW_WHILE: Final = 89
KW_DO: Final = 90
KW_FOR: Final = 91
KW_GOTO: Final = 92
KW_CONTINUE: Final = 93
KW_BREAK: Final = 94
KW_RETURN: Final = 95
KW_ASM: Final = 96
KW_LABEL: Final = 97
KW_EXTENSION: Final = 98
KW_SIZEOF: Final = 99
KW_ALIGNOF: Final = 100
KW_VEC_STEP: Final = 101
KW_BOOLEAN: Final = 102
KW_FUNCTION_NAME: Final = 103
KW_GENERIC: Final = 104
KW_COMPLEX_PART: Final = 105
KW_BUILTIN_FORM: Final = 106

# Keywords of C++.
KW_TEMPLATE: Final = 107
KW_TYPENAME: Final = 108
KW_DECLTYPE: Final = 109
KW_OPERATOR: Final = 110
KW_NAMESPACE: Final = 111
KW_USING: Final = 112
KW_THIS: Final = 113
KW_NULLPTR: Final = 114
KW_NAMED_CAST: Final = 115
KW_NEW: Final = 116
KW_DELETE: Final = 117
KW_THROW: Final = 118
KW_TRY: Final = 119
KW_CATCH: Final = 120
KW_NOEXCEPT: Final = 121
KW_REQUIRES: Final = 122
KW_CONCEPT: Final = 123
KW_ACCESS_LABEL: Final = 124
KW_UNSUPPORTED: Final = 125

PUNCTUATORS: Final = {
    "(": L_PAREN,
    ")": R_PAREN,
    "[": L_SQUARE,
    "]": R_SQUARE,
    "{": L_BRACE,
    "}": R_BRACE,
    ".": PERIOD,
    "...": ELLIPSIS,
    "->": ARROW,
    "++": PLUS_PLUS,
    "--": MINUS_MINUS,
    "~": TILDE,
    "!": EXCLAIM,
    ";": SEMI,
    ":": COLON,
    "::": COLON_COLON,
    "#": HASH,
    "##": HASH_HASH,
    ",": COMMA,
    "?": QUESTION,
    "*": STAR,
    "/": SLASH,
    "%": PERCENT,
    "+": PLUS,
    "-": MINUS,
    "<<": LESS_LESS,
    ">>": GREATER_GREATER,
    "&": AMP,
    "^": CARET,
    "|": PIPE,
    "<": LESS,
    ">": GREATER,
    "<=": LESS_EQUAL,
    ">=": GREATER_EQUAL,
    "==": EQUAL_EQUAL,
    "!=": EXCLAIM_EQUAL,
    "&&": AMP_AMP,
    "||": PIPE_PIPE,
    "=": EQUAL,
    "*=": STAR_EQUAL,
    "/=": SLASH_EQUAL,
    "%=": PERCENT_EQUAL,
    "+=": PLUS_EQUAL,
    "-=": MINUS_EQUAL,
    "<<=": LESS_LESS_EQUAL,
    ">>=": GREATER_GREATER_EQUAL,
    "&=": AMP_EQUAL,
    "^=": CARET_EQUAL,
    "|=": PIPE_EQUAL,
}
SPELLINGS: Final = {kind: text for text, kind in PUNCTUATORS.items()}

# How tightly each binary operator binds. Other tokens have 0.
COMMA_LEVEL: Final = 1
ASSIGNMENT_LEVEL: Final = 2
CONDITIONAL_LEVEL: Final = 3
_LEVELS: Final = (
    ",",
    "= *= /= %= += -= <<= >>= &= ^= |=",
    "?",
    "||",
    "&&",
    "|",
    "^",
    "&",
    "== !=",
    "< > <= >=",
    "<< >>",
    "+ -",
    "* / %",
)


def _precedences() -> bytes:
    table = bytearray(256)
    for level, operators in enumerate(_LEVELS, 1):
        for operator in operators.split():
            table[PUNCTUATORS[operator]] = level
    return bytes(table)


PRECEDENCE: Final = _precedences()
_RECENT_NAMES: Final = 1024


class Name:
    """An identifier or keyword. A run has one of these for each spelling."""

    def __init__(self, text: str, kind: int) -> None:
        self.text = text
        self.kind = kind
        self.macro: Macro | None = None


class Names:
    def __init__(self, keywords: dict[str, Name]) -> None:
        self.by_text = keywords
        self._recent = [Name("", IDENTIFIER)] * _RECENT_NAMES

    def of(self, text: str) -> Name:
        name = self.by_text.get(text)
        if name is None:
            name = self.by_text[text] = Name(text, IDENTIFIER)
        return name

    def spelt_at(self, text: str, begin: int, end: int) -> Name:
        """Most names were seen a moment ago, and need no new string to be found by."""
        length = end - begin
        slot = (ord(text[begin]) * 31 + ord(text[end - 1]) * 7 + length * 131) % _RECENT_NAMES
        name = self._recent[slot]
        spelling, same = name.text, 0
        if len(spelling) == length:
            while same < length and ord(spelling[same]) == ord(text[begin + same]):
                same += 1
        if same < length:
            name = self._recent[slot] = self.of(text[begin:end])
        return name


@mypyc_attr(free_list_len=1)  # The parser drops a token for each one that the lexer makes.
class Token(Located):
    def __init__(self, kind: int, text: str, loc: int, name: Name | None, spaced: bool) -> None:
        self.kind = kind
        self.text = text
        self.loc = loc
        self.name = name
        self.spaced = spaced  # White space comes before it.
        self.starts_line = False
        self.never_expands = False

    def at(self, loc: int) -> Token:
        """A copy of this token at another location."""
        token = Token(self.kind, self.text, loc, self.name, self.spaced)
        token.never_expands = self.never_expands
        return token


class OpenNumber(Token):
    """Its text is a stand-in until the value is settled."""

    def __init__(self, standin: Token, value: OpenValue) -> None:
        super().__init__(NUMBER, standin.text, standin.loc, None, standin.spaced)
        self.value = value
        self.stays_open = False  # Its reader has seen to it that the stand-in does no harm.


# What expanding a macro means.
PLAIN_MACRO: Final = 0
COMPUTED_MACRO: Final = 1  # Like __LINE__ and __has_builtin.
TARGET_MACRO: Final = 2  # Stands for a macro that depends on the GPU, until it is first used.


class Macro:
    def __init__(self, loc: int, role: int = PLAIN_MACRO) -> None:
        self.loc = loc
        self.role = role
        self.is_function_like = False
        self.is_variadic = False
        self.parameters: list[Name] = []
        self.body: list[Token] = []
        self.parameter_indexes: list[int] = []  # For each token of the body, or -1.
        self.has_operators = False  # The body has #, ## or __VA_OPT__.
        self.is_expanding = False
