"""Initialisation: of references, by constructors, from lists and through conversions."""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.sema import assignment, conversions, folding, initializers
from semacheck.sema.context import Sema, invalid
from semacheck.sema.costs import IMPOSSIBLE, SCALE, UNSURE
from semacheck.sema.cxx import calls, classes, evaluation, instances, overloads, ranking
from semacheck.sema.cxx.reading import doubt, met_unknown
from semacheck.tree import expressions as x
from semacheck.tree import types as ty
from semacheck.tree.declarations import Function, Variable, details
from semacheck.tree.expressions import Expr
from semacheck.tree.printing import qualifier_text
from semacheck.tree.types import Type

# What is initialised, numbered as the messages number it.
VARIABLE: Final = 0
PARAMETER: Final = 1
RESULT: Final = 3
MEMBER: Final = 6
ELEMENT: Final = 7
VALUE: Final = 9
LANE: Final = 12


def let_escape(values: list[Expr]) -> None:
    """These may be bound to references, through which anything can happen to them."""
    for value in values:
        while isinstance(value, (x.Paren, x.Member, x.Swizzle)):
            value = value.operand
        if isinstance(value, x.Reference) and isinstance(value.decl, Variable):
            value.decl.is_aliased = True


def _unknown(s: Sema, values: list[Expr], loc: int, end: int, reason: str) -> Expr:
    if not any(value.type is ty.UNKNOWN for value in values):
        met_unknown(s, loc, reason)
    let_escape(values)
    return x.Invalid(loc, end, values)


def copy(
    s: Sema, target: Type, value: Expr, entity: int, loc: int, is_direct: bool = False
) -> Expr:
    """`value` as an object or a reference of type `target`, or unknown after an error."""
    if target.is_dependent or value.type is ty.UNKNOWN:
        return _unknown(s, [value], value.begin, value.end, "the type of a parameter or a member")
    if target.kind == ty.REFERENCE:
        return _bind(s, target, value, entity, loc)
    if isinstance(value, x.InitList) and not value.is_checked:
        return _from_list(s, target, value, entity, loc, is_direct)
    if value.type.base is target.base and target.kind != ty.ARRAY:
        return _copied(s, value, loc) if target.kind == ty.RECORD else conversions.loaded(s, value)
    if target.kind == ty.ARRAY:
        return initializers.whole_array(s, target, value, loc)
    if value.type is ty.BOUND_MEMBER or value.type is ty.BUILTIN_FUNCTION:
        return conversions.resolved(s, value)
    cost = ranking.standard_cost(s, target, value)
    is_null_to_bool = is_direct and target.kind == ty.BOOLEAN and value.type.base is ty.NULLPTR
    if cost == UNSURE:
        return _unknown(s, [value], value.begin, value.end, "the choice of a function")
    if cost != IMPOSSIBLE or is_null_to_bool:
        return conversions.convert(s, value, target.unqualified, loc)
    if target.kind == ty.RECORD or value.type.kind == ty.RECORD:
        return _through_function(s, target, value, entity, loc, is_direct)
    fix = assignment.suggested_fix(s, value, value.type, target)
    message = d.err_init_conversion_failed
    s.report(loc, message, entity, target, value.is_lvalue, value.type, 0, 0, fix).about(value)
    return invalid([value])


def _is_copying(constructor: Function) -> bool:
    """Or moving."""
    parameters, owner = ty.signature_of(constructor.type).parameters, constructor.owning_class
    return len(parameters) == 1 and owner is not None and parameters[0].referred.base is owner.type


def _copied(s: Sema, value: Expr, loc: int) -> Expr:
    """A copy is the value itself, unless the class has a constructor of its own for that."""
    if value.is_lvalue:
        for constructor in ty.tag_of(value.type).constructors:
            parameters = ty.signature_of(constructor.type).parameters
            if _is_copying(constructor) and not parameters[0].is_rvalue:
                calls.use(s, constructor, loc, False)
                is_barred = bool(constructor.access) or "delete" in details(constructor).words
                if is_barred and s.cxx.setting.is_probe:
                    doubt(s, loc, "whether a class can be copied is not known")
                    return invalid([value])
    return value


def _through_function(
    s: Sema, target: Type, value: Expr, entity: int, loc: int, is_direct: bool
) -> Expr:
    found = ranking.by_conversion_function(s, target, value, is_direct)
    if found.function is None:
        found = ranking.user_conversion(s, target, value)
    function = found.function
    if function is not None and details(function).is_constructor:
        return calls.construction(s, target, function, [value], value.begin, value.end)
    if function is not None:
        converted = calls.conversion(s, function, value)
        return copy(s, target, converted, entity, loc)
    if found.is_unsure:
        return _unknown(s, [value], value.begin, value.end, "a conversion")
    if conversions.require_complete(s, loc, target, d.err_typecheck_decl_incomplete_type):
        s.report(loc, d.err_typecheck_nonviable_condition, entity == RESULT, value.type, target)
    return invalid([value])


def _bind(s: Sema, target: Type, value: Expr, entity: int, loc: int) -> Expr:
    referred = target.element
    if isinstance(value, x.InitList) and not value.is_checked and len(value.items) == 1:
        if ranking.derivation(s, value.items[0].type, referred) >= 0:
            value = value.items[0]
    source = value.type
    rank = ranking.rank(s, target, value, True) // SCALE
    is_related = not ranking.is_list(value) and ranking.derivation(s, source, referred) >= 0
    is_writable = not ranking.takes_rvalue(target)
    if not referred.is_const:
        let_escape([value])
    if rank == UNSURE or (rank == IMPOSSIBLE and classes.converts_explicitly(source)):
        return _unknown(s, [value], value.begin, value.end, "a conversion")
    inner = x.without_parens(value)
    is_lane = isinstance(inner, x.Swizzle) or (
        isinstance(inner, x.Subscript) and inner.base.type.kind == ty.VECTOR
    )
    if rank != IMPOSSIBLE and is_related:
        if is_writable and is_lane:
            return s.reject(loc, d.err_reference_bind_to_vector_element, [value], 0)
        return value if source.base is referred.base else as_base(value, referred)
    if not is_related and not is_writable:
        return copy(s, referred, value, entity, loc)
    if rank != IMPOSSIBLE:
        function = ranking.by_conversion_function(s, target, value, False).function
        return invalid([value]) if function is None else calls.conversion(s, function, value)
    if is_related and (dropped := source.cvr & ~referred.cvr & 3):
        text = f"'{qualifier_text(dropped, 0)}'"
        s.report(loc, d.err_reference_bind_drops_quals, referred, source, 0, text, dropped)
    elif target.is_rvalue:
        s.report(loc, d.err_lvalue_to_rvalue_ref, referred, source)
    elif value.is_lvalue:
        s.report(loc, d.err_lvalue_reference_bind_to_unrelated, 0, referred, source)
    else:
        s.report(loc, d.err_lvalue_reference_bind_to_temporary, 0, referred, source)
    return invalid([value])


def as_base(value: Expr, base: Type) -> Expr:
    cast = x.Cast(base.qualified(value.type.cvr), value.begin, value, True)
    cast.is_lvalue = value.is_lvalue
    return cast


def _zero(target: Type, begin: int, end: int) -> Expr:
    made = x.InitList([], begin, end)
    made.type, made.is_checked = target.unqualified, True
    made.value = folding.converted(0, target)
    made.is_integer_constant = target.is_integer
    return made


def _from_list(
    s: Sema, target: Type, listed: x.InitList, entity: int, loc: int, is_direct: bool
) -> Expr:
    items = listed.items
    instances.complete(s, target, loc)
    is_one = len(items) == 1 and not isinstance(items[0], x.Designated)
    if is_one and target.kind != ty.ARRAY and ranking.derivation(s, items[0].type, target) >= 0:
        return copy(s, target, items[0], entity, loc)
    if is_one and target.kind == ty.VECTOR == items[0].type.kind:
        return copy(s, target, items[0], entity, loc)
    if target.kind == ty.RECORD and items and classes.may_take_list(target):
        doubt(s, loc, "std::initializer_list is outside the subset")
        let_escape(items)
        return x.Cast(target.unqualified, listed.begin, x.Invalid(loc, listed.end, items), True)
    if target.kind == ty.RECORD and not classes.is_aggregate(s, target):
        return _construct(s, target, items, loc, listed.end)
    if (items and classes.has_unknown_parts(target)) or any(
        item.type is ty.UNKNOWN for item in items
    ):
        # Nobody can tell which member an unknown item is for.
        unknown = _unknown(s, items, listed.begin, listed.end, "a member of a class")
        is_sized = target.count != ty.UNSIZED
        return x.Cast(target, listed.begin, unknown, True) if is_sized else unknown
    if not items and target.count != ty.UNSIZED:
        return _zero(target, listed.begin, listed.end)
    if target.is_scalar and is_one and not ranking.is_list(items[0]):
        if is_direct and target.kind == ty.ENUM and ty.tag_of(target).has_fixed_type:
            return conversions.cast_node(items[0], target, listed.begin, False)
        return element(s, target, items[0], entity, is_direct)
    return initializers.from_list(s, target, listed)


def element(s: Sema, target: Type, value: Expr, entity: int, is_direct: bool = False) -> Expr:
    """An item of a braced list, which may not narrow."""
    source = conversions.value_type(value)
    if target.is_real and source.is_real and target.base is not source.base:
        if ranking.standard_cost(s, target, value) != IMPOSSIBLE:
            _check_narrowing(s, target.unqualified, source, value)
            return conversions.cast_node(value, target.unqualified, value.begin, True)
    return copy(s, target, value, entity, value.begin, is_direct)


def _check_narrowing(s: Sema, target: Type, source: Type, value: Expr) -> None:
    if source.kind == ty.FLOATING and target.is_integer:
        s.report(value.begin, d.ext_init_list_type_narrowing, source, target).about(value)
    elif _holds_all(target, source, conversions.bit_width(value)):
        return
    elif (constant := evaluation.fold(s, value).value) is None:
        if not evaluation.is_surely_variable(s, value):
            return
        s.report(value.begin, d.ext_init_list_variable_narrowing, source, target).about(value)
    elif isinstance(constant, int) and folding.converted(constant, target) != constant:
        s.report(value.begin, d.ext_init_list_constant_narrowing, constant, target).about(value)
    else:
        return
    s.report(value.begin, d.note_init_list_narrowing_silence).about(value)


def _holds_all(target: Type, source: Type, width: int) -> bool:
    if target.kind == ty.FLOATING:
        return source.kind == ty.FLOATING and (target.bits >= source.bits)
    low, high = folding.value_range(target)
    least, most = folding.value_range(source)
    is_free_enum = source.kind == ty.ENUM and not ty.tag_of(source).has_fixed_type
    return (low <= least and most <= high) or is_free_enum or 0 <= width < target.bits


def direct(s: Sema, target: Type, values: list[Expr], entity: int, loc: int, end: int) -> Expr:
    """From `(values)`, or from one braced list."""
    if target.is_dependent:
        return _unknown(s, values, loc, end, "the type of an object")
    is_one, first = len(values) == 1, values[0] if values else None
    if target.kind == ty.RECORD and isinstance(first, x.InitList) and first.is_argument:
        choice = overloads.choose_constructor(s, target, values, loc, True, True)
        if choice.function is not None or choice.is_unsure:
            return _construct(s, target, values, loc, end)
    if is_one and (target.kind != ty.RECORD or ranking.is_list(values[0])):
        is_named = entity in (VARIABLE, MEMBER)
        return copy(s, target, values[0], entity, loc if is_named else values[0].begin, True)
    if target.kind == ty.RECORD:
        return _construct(s, target, values, loc, end)
    if not values:
        return _zero(target, loc, end)
    if target.kind == ty.ARRAY:
        return _unknown(s, values, loc, end, "an array in parentheses")
    if entity == VALUE:
        s.report(values[0].end, d.err_builtin_func_cast_more_than_one_arg)
    else:
        s.report(loc, d.err_excess_initializers, 3)
    return invalid(values)


def _construct(s: Sema, target: Type, values: list[Expr], loc: int, end: int) -> Expr:
    if not conversions.require_complete(s, loc, target, d.err_invalid_incomplete_type_use):
        return x.Invalid(loc, end, values)
    if any(value.type is ty.UNKNOWN for value in values):
        let_escape(values)
        return x.Cast(target, loc, x.Invalid(loc, end, values), True)
    tag = ty.tag_of(target)
    if len(values) == 1 and ranking.derivation(s, values[0].type, target) >= 0:
        return x.Cast(target.unqualified, loc, _copied(s, values[0], loc), True)
    choice = overloads.choose_constructor(s, target, values, loc, True, True)
    is_elided = len(values) == 1 and choice.function is not None and _is_copying(choice.function)
    if is_elided and ranking.by_conversion_function(s, target, values[0], True).function:
        choice.function = None  # The conversion makes the object itself.
    if choice.function is not None:
        return calls.construction(s, target, choice.function, values, loc, end)
    if not values and not choice.is_unsure and (not tag.constructors or tag.inherits_constructors):
        return _zero(target, loc, end)
    if len(values) == 1:
        found = ranking.by_conversion_function(s, target, values[0], True)
        if found.function is not None:
            return calls.conversion(s, found.function, values[0])
        choice.is_unsure = choice.is_unsure or found.is_unsure
    is_listable = s.language.options.cxx_version >= 20 and classes.is_aggregate(s, target)
    if choice.is_unsure or (is_listable and values):
        doubt(s, loc, f"the choice of a constructor of {tag} is outside the subset")
        return x.Cast(target.unqualified, loc, x.Invalid(loc, end, values), True)
    message = (
        d.err_ovl_ambiguous_init if choice.is_ambiguous else d.err_ovl_no_viable_function_in_init
    )
    s.report(loc, message, target)
    overloads.explain(s, choice)
    return x.Invalid(loc, end, values)


def to_bool(s: Sema, value: Expr, loc: int) -> Expr:
    """A value where a condition is expected."""
    source = value.type
    if source.kind == ty.RECORD and not source.is_dependent:
        found = ranking.by_conversion_function(s, ty.BOOL, value, True)
        if found.function is not None:
            return calls.conversion(s, found.function, value)
        if found.is_unsure:
            return _unknown(s, [value], value.begin, value.end, "a conversion")
    value = conversions.loaded(s, value)
    if value.type is ty.UNKNOWN or (
        conversions.value_type(value).is_scalar and not ranking.is_scoped(source)
    ):
        return value
    return s.reject(
        value.begin if source.kind else loc, d.err_typecheck_bool_condition, [value], source
    )
