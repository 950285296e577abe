"""Cuts cleaned text into preprocessing tokens, one at a time and only as far as asked.

This is the hottest loop of the checker. It compares character codes, which compiles to plain C.
"""

from __future__ import annotations

import re
from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.engine import Diagnostics
from semacheck.lex import tokens as t
from semacheck.lex.tokens import Names, Token
from semacheck.source.files import TRIGRAPHS, SourceFile

_NEWLINE: Final = 10
_SPACE: Final = 32
_QUOTE: Final = 34
_HASH: Final = 35
_PERCENT: Final = 37
_APOSTROPHE: Final = 39
_STAR: Final = 42
_PLUS: Final = 43
_MINUS: Final = 45
_PERIOD: Final = 46
_SLASH: Final = 47
_BACKSLASH: Final = 92
_SEARCH_WINDOW: Final = 4096

_DIGRAPHS: Final = {"<:": "[", ":>": "]", "<%": "{", "%>": "}", "%:": "#", "%:%:": "##"}
_KINDS: Final = t.PUNCTUATORS | {text: t.PUNCTUATORS[same] for text, same in _DIGRAPHS.items()}
_SINGLES: Final = bytes(_KINDS.get(chr(code), t.UNKNOWN) for code in range(128))
_CHARACTERS: Final = [chr(code) for code in range(128)]
_IN_WORD: Final = bytes(chr(code).isalnum() or chr(code) in "_$" for code in range(128))
_MAY_CONTINUE: Final = bytes(
    any(len(text) > 1 and ord(text[1]) == code for text in _KINDS) for code in range(128)
)
_MAY_START_LONGER: Final = bytes(
    any(len(text) > 1 and ord(text[0]) == code for text in _KINDS) for code in range(128)
)
_UNIVERSAL: Final = r"\\(?:u|U000[0-9a-fA-F])[0-9a-fA-F]{4}"
_CXX_PREFIXES: Final = ("u8", "u", "U")
_RAW_PREFIXES: Final = ("R", "LR", "u8R", "uR", "UR")
_RAW_STRING: Final = r'(?s)"([^()\\\s]{0,16})\(.*?\)\1"'


def _is_letter(code: int) -> bool:
    return 97 <= code <= 122 or 65 <= code <= 90 or code == 95 or code == 36


def _is_digit(code: int) -> bool:
    return 48 <= code <= 57


def _is_blank(code: int) -> bool:
    return code == _SPACE or code == 9 or code == 11 or code == 12


def _universal_length(text: str, position: int) -> int:
    """Of the `\\uXXXX` that may stand there in an identifier."""
    found = re.compile(_UNIVERSAL).match(text, position)
    return 0 if found is None else len(found.group())


def _first_of(text: str, begin: int, end: int) -> int:
    """The first `#`, `%` or `/`, or a place some way ahead that has none before it."""
    end = min(end, begin + _SEARCH_WINDOW)
    for mark in ("#", "/", "%"):
        found = text.find(mark, begin, end)
        end = end if found < 0 else found
    return end


def _without_escapes(spelling: str) -> str:
    return re.sub(_UNIVERSAL, lambda found: chr(int(found[0][2:], 16)), spelling)


class Lexer:
    def __init__(
        self, file: SourceFile, text: str, start: int, names: Names, diags: Diagnostics
    ) -> None:
        self.file = file
        self.text = text + "\0\0"  # So that looking ahead needs no bounds check.
        self.length = len(text)
        self.start = start
        self.position = 0
        self.names = names
        self.diags = diags
        self.is_cxx = False
        self.at_line_start = True
        self.in_directive = False
        self.is_quiet = False  # In a skipped block, nothing is diagnosed and no comment is kept.
        self.comments: list[tuple[int, str]] | None = None

    def follow_file(self) -> None:
        """Its text has grown."""
        self.text, self.length = self.file.text + "\0\0", len(self.file.text)

    def next(self) -> Token:
        text = self.text
        position = self.position
        spaced = False
        while True:
            code = ord(text[position])
            if code == _SPACE:
                position += 1
            elif _SPACE < code < 128 and code != _SLASH:
                break
            elif _is_blank(code):
                position += 1
            elif code == _NEWLINE and not self.in_directive:
                position += 1
                self.at_line_start = True
            elif code == _SLASH and ord(text[position + 1]) in (_SLASH, _STAR):
                position = self._skip_comment(position)
            elif (code > 127 or code == 0) and self._is_ignored(position):
                position += 1
            else:
                break
            spaced = True
        if _is_letter(code):
            token = self._identifier(position, spaced)
        elif _is_digit(code) or (code == _PERIOD and _is_digit(ord(text[position + 1]))):
            token = self._number(position, spaced)
        elif code == _QUOTE or code == _APOSTROPHE:
            token = self._literal(position, position, spaced)
        elif code == _NEWLINE or code == 0:
            return self._end(position)
        elif code > 127:
            is_letter = text[position].isidentifier()
            token = (
                self._identifier(position, spaced)
                if is_letter
                else self._token(t.UNKNOWN, position, position + 1, spaced)
            )
        else:
            token = self._punctuator(position, code, spaced)
            if code == _BACKSLASH and _universal_length(text, position):
                token = self._identifier(position, spaced)
        if self.at_line_start:
            token.starts_line = True
            self.at_line_start = False
        return token

    def _token(self, kind: int, begin: int, end: int, spaced: bool) -> Token:
        self.position = end
        return Token(kind, self.text[begin:end], self.start + begin, None, spaced)

    def _end(self, position: int) -> Token:
        self.position = position
        if self.in_directive:
            self.in_directive = False
            return Token(t.END_OF_DIRECTIVE, "", self.start + position, None, False)
        if position and ord(self.text[position - 1]) == _NEWLINE:
            position -= 1
        return Token(t.EOF, "", self.start + position, None, False)

    def _is_ignored(self, position: int) -> bool:
        """Whether a NUL or a non-ASCII character is passed over, after saying so."""
        if position >= self.length:
            return False
        character, loc = self.text[position], self.start + position
        if character.isidentifier():
            return False
        if self.is_quiet:
            return True
        if character == "\0":
            self.diags.report(loc, d.null_in_file)
        elif character.isspace():
            self.diags.report(loc, d.ext_unicode_whitespace).characters(loc, loc + 1)
        elif self.in_directive:
            return False
        elif 0xDC80 <= ord(character) <= 0xDCFF:
            self.diags.report(loc, d.err_invalid_utf8)
        else:
            code = f"{ord(character):04X}"
            self.diags.report(loc, d.err_character_not_allowed, code).characters(loc, loc + 1)
        return True

    def _identifier(self, begin: int, spaced: bool) -> Token:
        text = self.text
        end = begin + 1
        has_escape = ord(text[begin]) == _BACKSLASH
        while True:
            code = ord(text[end])
            if code > 127 or not _IN_WORD[code]:
                if code == _BACKSLASH and _universal_length(text, end):
                    has_escape = True
                elif code <= 127 or not ("_" + text[end]).isidentifier():
                    break
            end += 1
        if code == _QUOTE or code == _APOSTROPHE:
            spelling = text[begin:end]
            if spelling == "L" or (self.is_cxx and spelling in _CXX_PREFIXES):
                return self._literal(begin, end, spaced)
            if spelling in _RAW_PREFIXES and (raw_end := self._raw_string_end(end)):
                return self._token(t.STRING, begin, raw_end, spaced)
        if has_escape:
            name = self.names.of(_without_escapes(text[begin:end]))
        else:
            name = self.names.spelt_at(text, begin, end)
        self.position = end
        return Token(name.kind, name.text, self.start + begin, name, spaced)

    def _raw_string_end(self, opening: int) -> int:
        """The offset past the raw string whose quote is at `opening`, or 0."""
        found = re.compile(_RAW_STRING).match(self.text, opening) if self.is_cxx else None
        return 0 if found is None else found.end()

    def _number(self, begin: int, spaced: bool) -> Token:
        text = self.text
        end = begin + 1
        while True:
            code = ord(text[end])
            is_exponent_sign = (code == _PLUS or code == _MINUS) and text[end - 1] in "eEpP"
            if not (_is_digit(code) or _is_letter(code) or code == _PERIOD or is_exponent_sign):
                if not (code == _APOSTROPHE and self.is_cxx and text[end + 1].isalnum()):
                    return self._token(t.NUMBER, begin, end, spaced)
            end += 1

    def _literal_end(self, opening: int) -> int:
        """The offset of the closing quote, or of the line's end if there is none."""
        text = self.text
        quote = ord(text[opening])
        end = opening + 1
        while end < self.length:
            code = ord(text[end])
            if code == quote or code == _NEWLINE:
                return end
            end += 2 if code == _BACKSLASH else 1
        return self.length

    def _literal(self, begin: int, opening: int, spaced: bool) -> Token:
        is_string = ord(self.text[opening]) == _QUOTE
        end = self._literal_end(opening)
        if self.text[end] != self.text[opening]:
            if not self.is_quiet:
                self.diags.report(self.start + begin, d.ext_unterminated_char_or_string, is_string)
            return self._token(t.UNKNOWN, begin, end, spaced)
        if not is_string and end == opening + 1:
            if not self.is_quiet:
                self.diags.report(self.start + begin, d.ext_empty_character)
            return self._token(t.UNKNOWN, begin, end + 1, spaced)
        return self._token(t.STRING if is_string else t.CHARACTER, begin, end + 1, spaced)

    def _punctuator(self, begin: int, code: int, spaced: bool) -> Token:
        following = ord(self.text[begin + 1])
        if _MAY_START_LONGER[code] and following < 128 and _MAY_CONTINUE[following]:
            for length in range(4 if code == _PERCENT else 3, 1, -1):
                spelling = self.text[begin : begin + length]
                if spelling in _KINDS and not (spelling == "<:" and self._starts_arguments(begin)):
                    self.position = begin + length
                    return Token(_KINDS[spelling], spelling, self.start + begin, None, spaced)
        self.position = begin + 1
        return Token(_SINGLES[code], _CHARACTERS[code], self.start + begin, None, spaced)

    def _starts_arguments(self, begin: int) -> bool:
        """As in `a<::b>`, where `<:` is no digraph."""
        return self.text[begin + 2] == ":" and self.text[begin + 3] not in ":>"

    def _skip_comment(self, begin: int) -> int:
        text = self.text
        if ord(text[begin + 1]) == _SLASH:
            end = text.find("\n", begin)
            end = self.length if end < 0 else end
        else:
            end = text.find("*/", begin + 2)
            if end < 0:
                self.diags.report(self.start + begin, d.err_unterminated_block_comment)
                return self.length
            nested = text.find("/*", begin + 2, end)
            while nested >= 0 and not self.is_quiet:
                self.diags.report(self.start + nested, d.warn_nested_block_comment)
                nested = text.find("/*", nested + 2, end)
            end += 2
        if not self.is_quiet:
            if self.comments is not None:
                self.comments.append((self.start + begin, text[begin:end]))
            if self.file.oddities:
                self.report_oddities(begin, False)
                self.report_oddities(end, True)
        return end

    def report_oddities(self, end: int, quietly: bool) -> None:
        """Warn of the trigraphs and the splices with trailing blanks that come before `end`."""
        oddities = self.file.oddities
        while oddities and oddities[-1][0] < end:
            offset, text = oddities.pop()
            if quietly:
                continue
            if text.startswith("??"):
                self.diags.report(self.start + offset, d.trigraph_converted, TRIGRAPHS[text[2]])
            else:
                self.diags.report(self.start + offset, d.backslash_newline_space)

    def header_name(self) -> Token:
        """The next token, but `<a/b.h>` as one."""
        begin = self.position
        while _is_blank(ord(self.text[begin])):
            begin += 1
        if self.text[begin] == "<":
            end = self.text.find(">", begin)
            if end >= 0 and self.text.find("\n", begin, end) < 0:
                return self._token(t.HEADER_NAME, begin, end + 1, True)
        return self.next()

    def rest_of_line(self) -> str:
        """The raw text up to the end of a directive, which ends with that."""
        begin = self.position
        end = self.text.find("\n", begin)
        self.position = self.length if end < 0 else end
        self.in_directive = False
        return self.text[begin : self.position]

    def skip_to_directive(self) -> None:
        """Pass over text, making no tokens, up to a `#` that starts a line or to the end."""
        text = self.text
        position = self.position
        at_line_start = self.at_line_start
        plain_end = position
        while position < self.length:
            code = ord(text[position])
            if code == _NEWLINE:
                at_line_start = True
                if position > plain_end and not self.is_cxx:
                    # Only a `#`, or a comment that may hide one, matters in the lines ahead.
                    plain_end = _first_of(text, position, self.length)
                    position = text.rfind("\n", position, plain_end + 1)
            elif code == _SLASH and ord(text[position + 1]) in (_SLASH, _STAR):
                position = self._skip_comment(position) - 1
            elif at_line_start and (
                code == _HASH or (code == _PERCENT and text[position + 1] == ":")
            ):
                break
            elif code == _QUOTE and text[position - 1] == "R" and self._raw_string_end(position):
                position = self._raw_string_end(position) - 1
                at_line_start = False
            elif code == _QUOTE or code == _APOSTROPHE:
                end = self._literal_end(position)
                position = end if ord(text[end]) == code else end - 1
                at_line_start = False
            elif not _is_blank(code):
                at_line_start = False
            position += 1
        self.position = position
        self.at_line_start = at_line_start
        if self.file.oddities:
            self.report_oddities(position, True)
