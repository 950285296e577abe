"""What may be assigned to."""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.sema import conversions
from semacheck.sema.context import Sema
from semacheck.tree import expressions as x
from semacheck.tree import types as ty
from semacheck.tree.declarations import Field, Variable
from semacheck.tree.expressions import Expr
from semacheck.tree.types import Type

# The reasons that the "cannot assign" messages choose between.
_CONST_VARIABLE: Final = 1
_CONST_MEMBER: Final = 2
_HAS_CONST_MEMBER: Final = 4
_READ_ONLY: Final = 5


def check_modifiable(s: Sema, operand: Expr, loc: int) -> bool:
    """Whether the operator at `loc` may store to `operand`. If not, this says why."""
    stored = operand.type
    inner = x.without_parens(operand)
    if isinstance(inner, x.Swizzle) and inner.has_repeats:
        s.report(loc, d.err_typecheck_duplicate_vector_components_not_mlvalue).about(operand)
    elif not operand.is_lvalue or stored.kind == ty.FUNCTION:
        if isinstance(inner, x.Member) and inner.field.has("property"):
            s.report(inner.loc, d.err_no_accessor_for_property, 1, inner.field)
        elif isinstance(inner, x.Cast) and inner.operand.is_lvalue and not inner.is_implicit:
            s.report(inner.loc, d.err_typecheck_lvalue_casts_not_supported).about(operand).span(
                loc, loc
            )
        elif stored.kind == ty.FUNCTION:
            s.report(loc, d.err_typecheck_non_object_not_modifiable_lvalue, stored).about(operand)
        else:
            s.report(loc, d.err_typecheck_expression_not_modifiable_lvalue).about(operand)
    elif stored.is_const or stored.space == ty.CONSTANT:
        _report_const(s, operand, loc)
    elif isinstance(inner, x.Reference) and is_captured(s, inner):
        s.report(loc, d.err_block_decl_ref_not_modifiable_lvalue).about(operand)
    elif stored.is_scalar or stored.kind == ty.VECTOR:
        return not s.is_cxx or check_capture(s, operand, loc)
    elif stored.kind == ty.ARRAY:
        s.report(loc, d.err_typecheck_array_not_modifiable_lvalue, stored).about(operand)
    else:
        message = d.err_typecheck_incomplete_type_not_modifiable_lvalue
        return conversions.require_complete(s, loc, stored, message) and not (
            stored.kind == ty.RECORD and _report_const_fields(s, operand, loc)
        )
    return False


def is_captured(s: Sema, reference: x.Reference) -> bool:
    """Whether it names, from inside a block, a variable of the code around the block."""
    variable, body = reference.decl, s.body
    if body is None or not body.function.is_block or not isinstance(variable, Variable):
        return False
    return variable.is_automatic and variable.owner is not body.function


def check_capture(s: Sema, operand: Expr, loc: int) -> bool:
    """A lambda may not change its copy of a variable, unless it is `mutable`."""
    variable, body = x.named_decl(operand), s.body
    cxx = None if body is None else body.function.cxx
    if body is None or cxx is None or not cxx.is_lambda or not isinstance(variable, Variable):
        return True
    is_copy = not cxx.captures.get(variable.name, cxx.captures.get("", True))
    if is_copy and cxx.this_cvr and variable.is_automatic and variable.owner is not body.function:
        s.report(loc, d.err_lambda_decl_ref_not_modifiable_lvalue).about(operand)
        return False
    return True


def _report_const(s: Sema, operand: Expr, loc: int) -> None:
    culprits: list[Field | Variable] = []
    part = x.bare(operand)
    is_behind_pointer = False
    while isinstance(part, (x.Member, x.Subscript, x.Swizzle)):
        if isinstance(part, x.Member) and _is_const(part.field.type, is_behind_pointer):
            culprits.append(part.field)
        is_behind_pointer = isinstance(part, x.Member) and part.is_arrow
        part = x.bare(part.base if isinstance(part, x.Subscript) else part.operand)
    if isinstance(part, x.Reference) and isinstance(part.decl, Variable):
        if _is_const(part.decl.type, is_behind_pointer):
            culprits.append(part.decl)
    if not culprits:
        s.report(loc, d.err_typecheck_assign_const, _READ_ONLY).about(operand)
    for culprit in culprits:
        is_field = isinstance(culprit, Field)
        details = (_CONST_MEMBER, 0, culprit) if is_field else (_CONST_VARIABLE, culprit)
        if culprit is culprits[0]:
            s.diags.emit(loc, d.err_typecheck_assign_const, (*details, culprit.type)).about(operand)
        s.diags.emit(culprit.loc, d.note_typecheck_assign_const, details).span(
            culprit.begin, culprit.end
        )


def _is_const(declared: Type, is_dereferenced: bool) -> bool:
    is_indirect = is_dereferenced and declared.kind == ty.POINTER
    return (declared.element if is_indirect else declared.referred).is_const


def _report_const_fields(s: Sema, operand: Expr, loc: int) -> bool:
    records = [ty.tag_of(operand.type)]
    is_reported = False
    for record in records:
        is_nested = record is not records[0]
        for field in record.fields:
            if field.type.is_const:
                if not is_reported:
                    kind, name = 2, ""
                    if isinstance(operand, x.Reference):
                        kind, name = 0, str(operand.decl)
                    elif isinstance(operand, x.Member):
                        kind, name = 1, str(operand.field)
                    message = d.err_typecheck_assign_const
                    s.report(loc, message, _HAS_CONST_MEMBER, kind, name, is_nested, field).about(
                        operand
                    )
                is_reported = True
                s.report(
                    field.loc, d.note_typecheck_assign_const, _HAS_CONST_MEMBER, is_nested, field
                )
            if field.type.kind == ty.RECORD and field.type.tag not in records:
                records.append(ty.tag_of(field.type))
    return is_reported
