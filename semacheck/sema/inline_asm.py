"""Checks the operands of inline assembly against AMDGPU's constraints."""

from __future__ import annotations

import re
from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.sema import conversions
from semacheck.sema.context import Sema
from semacheck.tree import expressions as x
from semacheck.tree import statements as st
from semacheck.tree import types as ty
from semacheck.tree.statements import AsmOperand

_SPECIAL_REGISTERS: Final = (
    "exec|vcc|flat_scratch|m0|scc|tba|tma|flat_scratch_lo|flat_scratch_hi|vcc_lo|vcc_hi|exec_lo|"
    "exec_hi|tma_lo|tma_hi|tba_lo|tba_hi"
)
_REGISTER: Final = rf"\{{(?:[vsa](?:\d+|\[\d+(?::\d+)?\])|{_SPECIAL_REGISTERS})\}}$|[vsa]$"
_ANY_PLACE: Final = r"[rmoV<>gX%?!*,]|#[^,]*"
_OUTPUT: Final = rf"[=+](?:{_REGISTER}|{_ANY_PLACE}|[&=+inEFIJABC]|D[AB])+"
_INPUT: Final = rf"(?:{_REGISTER}|{_ANY_PLACE}|[inEFIJABCp]|D[AB]|\d+|\[\w+\])+"
_CLOBBER: Final = rf"[%#]?(?:[vsa]\d+|{_SPECIAL_REGISTERS}|memory|cc|unwind|\d+)"
_MAX_REGISTERS: Final = {"v": 1023, "s": 127, "a": 255}


def _is_valid_output(s: Sema, operand: AsmOperand) -> bool:
    place, constraint = operand.expression, operand.constraint
    if not re.fullmatch(_OUTPUT, constraint) or not re.search("[vsarmoVgX{]", constraint):
        s.report(operand.loc, d.err_asm_invalid_output_constraint, constraint)
    elif place.type is ty.UNKNOWN:
        return False
    elif not place.is_lvalue and x.without_casts(place).is_lvalue:
        s.report(x.without_casts(place).begin, d.warn_invalid_asm_cast_lvalue).about(place)
        return True
    elif not place.is_lvalue or place.type.is_const or place.type.space == ty.CONSTANT:
        s.report(place.begin, d.err_asm_invalid_lvalue_in_output).about(place)
    else:
        return True
    return False


def _is_valid_input(s: Sema, operand: AsmOperand, outputs: list[AsmOperand]) -> bool:
    value, constraint = operand.expression, operand.constraint
    tied = [int(number) for number in re.findall(r"^(\d{1,9})$", constraint)]
    names = re.findall(r"^\[(\w+)\]$", constraint)
    is_tied_badly = any(i >= len(outputs) or outputs[i].constraint[0] == "+" for i in tied) or any(
        name not in [output.name for output in outputs] for name in names
    )
    if is_tied_badly or not re.fullmatch(_INPUT, constraint):
        s.report(operand.loc, d.err_asm_invalid_input_constraint, constraint)
    elif value.type is ty.UNKNOWN:
        return False
    elif constraint in ("m", "o", "V") and not value.is_lvalue:
        s.report(value.begin, d.err_asm_invalid_lvalue_in_input, constraint).about(value)
    elif value.type.kind == ty.NOTHING:
        s.report(value.begin, d.err_asm_invalid_type_in_input, value.type, constraint).about(value)
    elif isinstance(value.value, int) and not _is_in_range(constraint, value.value):
        s.report(
            value.begin, d.err_invalid_asm_value_for_constraint, value.value, constraint
        ).about(value)
    else:
        return conversions.loaded(s, value).type is not ty.UNKNOWN
    return False


def _is_in_range(constraint: str, value: int) -> bool:
    return (
        -16 <= value <= 64 if constraint == "I" else constraint != "J" or -32768 <= value <= 32767
    )


def _is_register(name: str) -> bool:
    if not re.fullmatch(_CLOBBER, name):
        return False
    return not name[1:].isdecimal() or int(name[1:6]) <= _MAX_REGISTERS.get(name[0], 1 << 20)


def check(s: Sema, asm: st.Asm, template: x.String, clobbers: list[x.String]) -> None:
    if not all(_is_valid_output(s, output) for output in asm.outputs):
        return
    if not all(_is_valid_input(s, operand, asm.outputs) for operand in asm.inputs):
        return
    for clobber in clobbers:
        if not _is_register(clobber.text):
            s.report(clobber.begin, d.err_asm_unknown_register_name, clobber.text)
            return
    operands = asm.outputs + asm.inputs
    count = len(operands) + sum(output.constraint[0] == "+" for output in asm.outputs)
    for match in re.finditer(
        r"(?s)%(?:[%{|}=]|[a-zA-Z]?(?:(\d{1,9})|\[([^\]]*)\]|(.?)))", asm.text
    ):
        number, name, other = match.groups()
        if number is not None and int(number) >= count:
            message, offset = d.err_asm_invalid_operand_number, match.end() - 1
        elif name is not None and name not in [operand.name for operand in operands]:
            message, offset = d.err_asm_unknown_symbolic_operand_name, match.start(2)
        elif other is not None:
            message, offset = d.err_asm_invalid_escape, match.end() - 1
        else:
            continue
        s.report(template.place_of(s.sources, offset), message).about(template)
        return
