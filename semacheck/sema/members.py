"""Member access and subscripts."""

from __future__ import annotations

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import quoted
from semacheck.lex import tokens as t
from semacheck.lex.tokens import Token
from semacheck.sema import conversions, lookup, primaries, vectors
from semacheck.sema.context import Sema, failure, invalid
from semacheck.sema.cxx import classes, names, ranking
from semacheck.tree import expressions as x
from semacheck.tree import layout
from semacheck.tree import types as ty
from semacheck.tree.declarations import Field, Variable
from semacheck.tree.expressions import Expr
from semacheck.tree.types import Type


def member(s: Sema, base: Expr, operator: Token, name: Token) -> Expr:
    is_arrow = operator.kind == t.ARROW
    base = conversions.loaded(s, base) if is_arrow else conversions.resolved(s, base)
    whole = base.type
    if whole is ty.UNKNOWN:
        return invalid([base], name.loc)
    if is_arrow:
        whole = conversions.value_type(base)
        if whole.kind == ty.POINTER:
            whole = whole.element
        elif whole.kind == ty.RECORD:
            suggest_operator(s, base, base.type if s.is_cxx else whole, operator, ".")
            is_arrow = base.is_lvalue = False
        else:
            s.report(name.loc, d.err_typecheck_member_reference_arrow, whole).about(base)
            return invalid([base], name.loc)
    if whole.kind == ty.VECTOR and not whole.is_gnu_vector:
        return vectors.swizzle(s, base, whole, name.text, operator.loc, name.loc, is_arrow)
    if not is_arrow and whole.kind == ty.POINTER and whole.element.kind == ty.RECORD:
        suggest_operator(s, base, whole, operator, "->")
        whole, is_arrow = whole.element, True
    if whole.kind != ty.RECORD:
        if whole.kind != ty.UNKNOWN_KIND:
            message = d.err_typecheck_member_reference_struct_union
            s.report(operator.loc, message, whole).about(base).span(name.loc, name.loc)
        return invalid([base], name.loc)
    path = ty.tag_of(whole).members.get(name.text) or _missing(s, base, whole, operator, name)
    if not path or path[-1].is_invalid:
        return invalid([base], name.loc)
    for field in path:
        whole = field.type.qualified(whole.cvr & ~int(field.is_mutable), whole.space).referred
        node = x.Member(whole, base, field, name.loc, is_arrow)
        node.is_lvalue = is_arrow or base.is_lvalue or field.type.kind == ty.REFERENCE
        base, is_arrow = node, False
    if field.attributes is not None:
        primaries.check_availability(s, field, name.loc)
        if field.has("property") and field.type.kind != ty.REFERENCE:
            base.type, base.is_lvalue = field.type, False
    if whole.is_real and (whole.is_const or whole.space == ty.CONSTANT):
        _fold_element(base)
    return base


def suggest_operator(s: Sema, base: Expr, whole: Type, operator: Token, meant: str) -> None:
    error = s.report(operator.loc, d.err_typecheck_member_reference_suggestion, whole, meant == ".")
    error.about(base).replace(operator.loc, operator.loc, meant)


def _missing(s: Sema, base: Expr, whole: Type, operator: Token, name: Token) -> list[Field]:
    if conversions.require_complete(
        s, operator.loc, whole.unqualified, d.err_typecheck_incomplete_tag
    ):
        record = ty.tag_of(whole)
        if not record.is_invalid:
            shown = record.type if record.name or not record.typedef_name else record
            if s.is_cxx and record.scope is not None:
                names.report_no_member(s, record.scope, name.text, name.loc)
                return []
            s.report(name.loc, d.err_no_member, quoted(name.text), shown).about(base)
    return []


def _initializer_of(part: Expr) -> Expr | None:
    """What a constant variable, or an element or a field of one, was initialised with."""
    part = x.without_parens(part)
    if isinstance(part, x.Reference):
        variable = part.decl
        return variable.initializer if isinstance(variable, Variable) else None
    if isinstance(part, x.Member) and not part.is_arrow:
        whole = part.operand
        position: object = ty.tag_of(whole.type).fields.index(part.field)
    elif isinstance(part, x.Subscript) and part.base.type.kind == ty.ARRAY:
        whole, position = part.base, part.index.value
    else:
        return None
    if not isinstance(position, int) or not (
        whole.type.is_const or whole.type.space == ty.CONSTANT
    ):
        return None
    values = _initializer_of(whole)
    return values.slots.get(position) if isinstance(values, x.InitList) else None


def _fold_element(node: Expr) -> None:
    initializer = _initializer_of(node)
    if initializer is not None:
        primaries.take_constant(node, node.type, initializer)
        node.is_integer_constant = False


def constant_address(place: Expr) -> int | None:
    """The address of something reached from a constant pointer, as hand-made `offsetof`s do."""
    offset = 0
    while True:
        place = x.without_parens(place)
        if isinstance(place, x.Member):
            inner, is_pointer = place.operand, place.is_arrow
            offset += layout.offset_in(inner.type.element, place.field)
        elif isinstance(place, x.Subscript) and isinstance(place.index.value, int):
            offset += place.index.value * layout.size_of(place.type)
            inner, is_pointer = place.base, place.base.type.kind == ty.POINTER
        elif isinstance(place, x.Unary) and place.operator == t.STAR:
            inner, is_pointer = place.operand, True
        else:
            return None
        if is_pointer:
            start = x.integer_value(inner)
            return None if start is None else start + offset
        place = inner


def _is_sum(index: Expr) -> bool:
    variable = x.named_decl(index)
    if isinstance(variable, Variable) and variable.initializer is not None:
        index = variable.initializer
    inner = x.bare(index)
    return isinstance(inner, x.Binary) and inner.operator in (t.PLUS, t.CARET)


def subscript(s: Sema, left: Expr, opening: int, right: Expr, closing: int) -> Expr:
    left, right = conversions.loaded(s, left), conversions.loaded(s, right)
    if left.type is ty.UNKNOWN or right.type is ty.UNKNOWN:
        return invalid([left, right], closing)
    base, index, opening = left, right, s.bracket_place(left, opening) if s.is_cxx else opening
    kind = left.type.kind
    if kind != ty.POINTER and kind != ty.ARRAY:
        if right.type.kind == ty.POINTER or right.type.kind == ty.ARRAY:
            base, index = right, left
        elif kind == ty.FUNCTION and right.type.is_integer:
            s.report(left.begin, d.err_subscript_function_type, left.type).about(left)
            return failure(left.begin, closing)
        elif kind != ty.VECTOR:
            s.reject(opening, d.err_typecheck_subscript_value, [left, right])
            return failure(left.begin, closing)
    whole = base.type
    element = whole.element
    if not conversions.value_type(index).is_integer or (s.is_cxx and ranking.is_scoped(index.type)):
        s.report(opening, d.err_typecheck_subscript_not_integer).about(index)
        return failure(left.begin, closing)
    if s.body is not None and (element.space == ty.LOCAL or s.is_cxx) and _is_sum(index):
        s.body.function.has_neighbour_index = True
    if index.type.base is ty.CHAR and not (isinstance(index.value, int) and index.value >= 0):
        s.report(opening, d.warn_subscript_is_char).about(index)
    if whole.kind == ty.VECTOR:
        element = element.qualified(whole.cvr, whole.space)
    elif element.kind == ty.NOTHING and not s.is_cxx:
        s.report(opening, d.ext_gnu_subscript_void_type).about(base)
    elif not element.is_arithmetic:
        message = d.err_subscript_incomplete_or_sizeless_type
        if not conversions.require_complete(s, opening, element, message, 0):
            return failure(left.begin, closing)
    if element.is_dependent:
        return invalid([left, right], closing)
    node = x.Subscript(element, base, index, left.begin, closing)
    is_temporary = whole.kind == ty.VECTOR or (whole.kind == ty.ARRAY and isinstance(base, x.Cast))
    node.is_lvalue = base.is_lvalue or not is_temporary
    position = index.value
    if isinstance(position, int) and whole.kind == ty.ARRAY:
        if not 0 <= position < whole.count:
            _check_bounds(s, node, position)
        elif element.is_real and (element.is_const or element.space == ty.CONSTANT):
            _fold_element(node)
    return node


def _check_bounds(s: Sema, node: x.Subscript, position: int) -> None:
    array = x.bare(node.base)
    count = array.type.count
    decl = array.field if isinstance(array, x.Member) else x.named_decl(array)
    if count < 0 or (count <= 1 and position >= 0 and isinstance(decl, Field)):
        return  # A short last member stands for a flexible one.
    if position < 0:
        warning = s.report(array.begin, d.warn_array_index_precedes_bounds, position)
    else:
        written = array.type.stem.aliased or array.type
        warning = s.report(array.begin, d.warn_array_index_exceeds_bounds, position, written, 0)
    while decl is None and isinstance(array, x.Subscript):
        array = x.bare(array.base)
        decl = array.field if isinstance(array, x.Member) else x.named_decl(array)
    if decl is not None:
        s.report(decl.begin, d.note_array_declared_here, decl)
    s.only_if_reached(node, warning.about(node.index))


def allow_one_past_end(s: Sema, place: Expr) -> None:
    """`&a[N]` is fine for an array of N."""
    pending = [] if s.body is None else s.body.if_reached
    if pending and pending[-1][0] is place and isinstance(place, x.Subscript):
        if place.index.value == place.base.type.count:
            pending.pop()


def offset_of(s: Sema, whole: Type, steps: list[Token | Expr], begin: int, end: int) -> Expr:
    offset = 0
    is_constant = True
    if s.is_cxx and not classes.known_layout(s, whole, begin):
        return x.Invalid(begin, end, [])
    for step in steps:
        if whole.kind == ty.UNKNOWN_KIND:
            return x.Invalid(begin, end, [])
        if isinstance(step, Expr):
            if whole.kind != ty.ARRAY:
                return s.reject(step.end, d.err_offsetof_array_type, [], whole)
            whole = whole.element
            is_constant = is_constant and step.value is not None
            offset += (x.integer_value(step) or 0) * layout.size_of(whole)
            continue
        if whole.kind != ty.RECORD:
            return s.reject(begin, d.err_offsetof_record_type, [], whole)
        if not conversions.require_complete(s, begin, whole, d.err_offsetof_incomplete_type):
            return failure(begin, end)
        path = ty.tag_of(whole).members.get(step.text)
        if path is None:
            return s.reject(begin, d.err_no_member, [], quoted(step.text), ty.tag_of(whole).type)
        for field in path:
            offset += layout.offset_in(whole, field)
            whole = field.type
    if not is_constant:
        return Expr(ty.SIZE, begin, end, begin)
    return x.Query(ty.SIZE, "__builtin_offsetof", begin, end, offset)


def closest_field(s: Sema, record: Type, typo: str) -> str:
    return lookup.closest(s, typo, list(ty.tag_of(record).members), lambda _: True)
