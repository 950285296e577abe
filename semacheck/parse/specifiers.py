"""Declaration specifiers: the words of a declaration that come before its declarators."""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import quoted
from semacheck.lex import tokens as t
from semacheck.lex.tokens import Token
from semacheck.parse import attributes, builtin_forms, tags
from semacheck.parse.cursor import Parser
from semacheck.parse.cxx import classes, extents, names
from semacheck.parse.cxx import declarators as cxx_declarators
from semacheck.sema import conversions, lookup, primaries
from semacheck.sema import declarators as syntax
from semacheck.sema.cxx.reading import doubt
from semacheck.sema.declarators import Specifiers
from semacheck.tree import types as ty
from semacheck.tree.declarations import Decl, Typedef
from semacheck.tree.types import Type

_QUALIFIERS: Final = {ty.CONST: "const", ty.VOLATILE: "volatile", ty.RESTRICT: "restrict"}
_AFTER_DECLARED_NAME: Final = (
    t.L_SQUARE, t.L_PAREN, t.R_PAREN, t.SEMI, t.COMMA, t.EQUAL, t.KW_ASM, t.L_BRACE, t.COLON,
)  # fmt: skip


def starts_type(p: Parser, token: Token) -> bool:
    kind = token.kind
    if p.is_cxx:
        return names.starts_type(p, token)
    if kind == t.IDENTIFIER:
        return isinstance(p.s.find(token.text), Typedef)
    return t.KW_TYPE_WORD <= kind <= t.KW_ATTRIBUTE


def starts_declaration(p: Parser, token: Token) -> bool:
    kind = token.kind
    is_specifier = t.KW_STORAGE <= kind <= t.KW_STATIC_ASSERT and kind != t.KW_KERNEL
    return is_specifier or starts_type(p, token)


def specifiers(p: Parser, context: int) -> Specifiers:
    found = Specifiers(p.token.loc)
    while add_specifier(p, found, context):
        found.end = p.previous
    if found.sign or found.width or found.is_complex:
        _check_modifiers(p, found)
    if context == syntax.IN_TYPE_NAME or (context == syntax.IN_RECORD and not p.is_cxx):
        _check_only_type(p, found)
    return found


def add_specifier(p: Parser, found: Specifiers, context: int) -> bool:
    kind, token = p.kind, p.token
    if p.is_cxx and kind in names.STARTS:
        return not found.has_type and cxx_declarators.add_name(p, found, context)
    if kind == t.IDENTIFIER:
        return not found.has_type and _add_name(p, found, context)
    if kind == t.KW_UNSUPPORTED:
        doubt(p.s, p.advance(), f"'{token.text}' is outside the subset")
        if p.peek().text == "property":
            found.words.add("property")
        if p.kind == t.L_PAREN:
            p.seek(extents.past_bracket(p.tokens, p.position))
        if token.text != "__declspec":
            found.sign, found.word, found.named = "", "type-name", ty.UNKNOWN
        return True
    if kind < t.KW_TYPE_WORD or kind > t.KW_ALIGNAS:
        is_attribute = attributes.is_at_bracketed(p)
        attributes.bracketed_attributes(p, found.attributes)
        return is_attribute
    if kind == t.KW_TYPE_WORD and token.text == "auto":
        cxx_declarators.add_auto(p, found, context)
    elif kind == t.KW_TYPE_WORD:
        set_type(p, found, p.take().text, token.loc)
    elif p.is_cxx and t.KW_STRUCT <= kind <= t.KW_ENUM:
        classes.tag_specifier(p, found, context)
    elif kind <= t.KW_COMPLEX:
        _add_modifier(p, found, p.take())
    elif kind <= t.KW_ENUM:
        tags.tag_specifier(p, found, context)
    elif kind == t.KW_TYPEOF:
        _add_typeof(p, found)
    elif kind == t.KW_PIPE:
        if not p.s.language.has_pipes:
            _report_unsupported(p, token, False)
        elif found.word:
            p.complain(d.err_invalid_decl_spec_combination, found.word)
        found.is_pipe = p.s.language.has_pipes
        p.advance()
    elif kind <= t.KW_RESTRICT:
        found.qualifier_loc = found.qualifier_loc or token.loc
        found.restrict_loc = token.loc if kind == t.KW_RESTRICT else found.restrict_loc
        found.cvr = with_qualifier(p, found.cvr)
    elif kind == t.KW_ADDRESS_SPACE or kind == t.KW_ACCESS or kind == t.KW_KERNEL:
        if token.text.endswith("generic") and not p.s.language.has_generic_space:
            _report_unsupported(p, p.take(), False)
        else:
            found.attributes.append(attributes.keyword_attribute(p))
    elif kind == t.KW_ATTRIBUTE:
        attributes.gnu_attributes(p, found.attributes)
    elif kind == t.KW_ALIGNAS:
        found.attributes.append(attributes.alignment_specifier(p))
    elif kind == t.KW_STORAGE or kind == t.KW_THREAD_LOCAL:
        _add_storage(p, found, p.take())
    elif kind == t.KW_INLINE:
        if found.inline_loc:
            p.complain(d.warn_duplicate_declspec, "inline").remove(token.loc, token.loc)
        found.inline_loc = p.advance()
    else:
        found.words.add(p.take().text)
        if token.text == "explicit" and p.kind == t.L_PAREN:
            found.words.remove("explicit")  # It may be explicit. If not, a conversion is missed.
            p.seek(extents.past_bracket(p.tokens, p.position))
    return True


def with_qualifier(p: Parser, cvr: int) -> int:
    """`cvr` and the current token, which is `const`, `volatile` or `restrict`."""
    qualifier = 1 << (p.kind - t.KW_CONST)
    loc = p.advance()
    if p.is_cxx and qualifier == ty.RESTRICT:
        return cvr | ty.GNU_RESTRICT
    if cvr & qualifier:
        p.report(loc, d.warn_duplicate_declspec, _QUALIFIERS[qualifier]).remove(loc, loc)
    return cvr | qualifier


def set_type(p: Parser, found: Specifiers, word: str, loc: int, named: Type | None = None) -> None:
    if found.word and not found.is_invalid:
        p.report(loc, d.err_invalid_decl_spec_combination, found.word.replace("_Bool", "bool"))
    elif not found.word:
        found.word, found.word_loc, found.named = word, loc, named


def _add_modifier(p: Parser, found: Specifiers, token: Token) -> None:
    word, loc = token.text.strip("_"), token.loc
    if token.kind == t.KW_COMPLEX:
        earlier = "_Complex" if found.is_complex else ""
        word, found.is_complex = "_Complex", True
    elif token.kind == t.KW_SIGN:
        earlier = found.sign
        found.sign = earlier or word
    elif word == "long" == found.width:
        found.width = "long long"
        return
    else:
        earlier = found.width
        found.width = earlier or word
    found.modifier_loc = found.modifier_loc or loc
    if earlier == word:
        p.report(loc, d.ext_warn_duplicate_declspec, word).remove(loc, loc)
    elif earlier:
        p.report(loc, d.err_invalid_decl_spec_combination, earlier)


def _check_modifiers(p: Parser, found: Specifiers) -> None:
    word, loc = found.word, found.modifier_loc
    if not word or found.is_invalid:
        return
    if found.sign and word not in ("int", "char", "__int128"):
        p.report(loc, d.err_invalid_sign_spec, word)
        found.sign = ""
    if found.width and word != "int" and (found.width, word) != ("long", "double"):
        p.report(
            loc,
            d.err_invalid_width_spec,
            ("short", "long", "long long").index(found.width) + 1,
            word,
        )
        found.word, found.named = "int", None
    if found.is_complex and found.word not in ("int", "char", "float", "double", "_Float16"):
        p.report(loc, d.err_invalid_complex_spec, word)
        found.is_complex = False


def _check_only_type(p: Parser, found: Specifiers) -> None:
    if not found.end:
        p.complain(d.err_typename_requires_specqual)
        found.is_invalid = True
    if found.storage:
        p.report(found.storage_loc, d.err_typename_invalid_storageclass)
    if found.inline_loc:
        p.report(found.inline_loc, d.err_typename_invalid_functionspec)
    found.storage, found.inline_loc = "", 0


def _report_unsupported(p: Parser, token: Token, is_storage: bool) -> None:
    message = d.err_opencl_unknown_type_specifier
    p.report(token.loc, message, p.s.language.version_text(), token.text, is_storage)


def _add_storage(p: Parser, found: Specifiers, token: Token) -> None:
    s, word = p.s, token.text
    is_late = word != "typedef" and s.language.version < 120
    if token.kind == t.KW_THREAD_LOCAL and p.is_cxx:
        found.words.add("thread_local")
    elif token.kind == t.KW_THREAD_LOCAL or (
        (is_late or word in ("auto", "register"))
        and not s.has_extension("cl_clang_storage_class_specifiers")
    ):
        _report_unsupported(p, token, True)
    elif found.storage == word:
        p.report(token.loc, d.ext_warn_duplicate_declspec, word).remove(token.loc, token.loc)
    elif found.storage:
        p.report(token.loc, d.err_invalid_decl_spec_combination, found.storage)
    else:
        found.storage = "extern" if word == "__private_extern__" else word
        found.storage_loc = token.loc


def _add_typeof(p: Parser, found: Specifiers) -> None:
    keyword = p.take()
    p.descend()
    subject = builtin_forms.type_or_expression(p, False)
    p.depth -= 1
    named = primaries.type_of(
        p.s, subject if isinstance(subject, Type) else conversions.resolved(p.s, subject)
    )
    set_type(
        p, found, "typeof", keyword.loc, named.unqualified if "unqual" in keyword.text else named
    )


def _add_name(p: Parser, found: Specifiers, context: int) -> bool:
    """A typedef's name. Any other identifier is the declared name, or a fault."""
    s, token = p.s, p.token
    decl = s.find(token.text)
    if not isinstance(decl, Typedef):
        return recover_name(p, found, context)
    decl.references += 1
    if decl.attributes is not None:
        primaries.check_availability(s, decl, token.loc)
    found.typedef = decl
    set_type(p, found, "type-name", p.advance(), decl.type)
    return True


def recover_name(p: Parser, found: Specifiers, context: int) -> bool:
    """Whether an identifier that names no type was taken for one all the same."""
    is_type_only = context == syntax.IN_TYPE_NAME
    if p.is_cxx and context == syntax.IN_PARAMETERS and p.peek().kind != t.L_PAREN:
        is_type_only = True
    if (p.token.text == "pipe" and not p.is_cxx) or (
        not is_type_only and p.peek().kind in _AFTER_DECLARED_NAME
    ):
        return False
    _recover_unknown_name(p, found)
    return True


def add_missing_tag(p: Parser) -> bool:
    """If the current identifier is a tag's, say that `struct` is missing and put it there."""
    token = p.token
    tag = p.s.find_tag(token.text)
    if tag is None or p.is_cxx:
        return False
    error = p.complain(d.err_use_of_tag_name_without_tag, quoted(token.text), tag.keyword, 0)
    error.insert(token.loc, f"{tag.keyword} ")
    p.insert(token)
    p.respell(tag.keyword)
    return True


def _is_type_or_keyword(decl: Decl | None) -> bool:
    return decl is None or (isinstance(decl, Typedef) and not decl.is_invalid)


def _recover_unknown_name(p: Parser, found: Specifiers) -> None:
    if add_missing_tag(p):
        return
    token = p.token
    correction = lookup.correct(p.s, token.text, token.loc, lookup.TYPE_WORDS, _is_type_or_keyword)
    if correction is not None:
        lookup.suggest(p.s, token.loc, d.err_unknown_typename_suggest, token.text, correction)
        p.respell(correction.name)
        return
    p.complain(d.err_unknown_typename, quoted(token.text))
    set_type(p, found, "type-name", p.advance(), ty.UNKNOWN)
    found.is_invalid = True
