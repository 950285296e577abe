"""HIP's rules between host and device."""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.sema.context import Sema
from semacheck.targets.language import RELOCATABLE_MACRO
from semacheck.tree import types as ty
from semacheck.tree.declarations import (
    DEVICE,
    HOST,
    HOST_AND_DEVICE,
    KERNEL,
    Decl,
    Function,
    Variable,
)

# How much a caller likes a callee's side.
NEVER: Final = -1
WRONG_SIDE: Final = 0  # An error only if the caller is emitted for the device.
_EITHER: Final = 1
_NATIVE: Final = 2

DEVICE_STORAGE: Final = ("device", "constant", "shared", "managed")


def side_of(function: Function, runs_anywhere: bool) -> int:
    if function.has("global"):
        return KERNEL
    if function.has("device"):
        return HOST_AND_DEVICE if function.has("host") else DEVICE
    return HOST_AND_DEVICE if runs_anywhere and not function.has("host") else HOST


def is_forced(s: Sema, position: int) -> bool:
    """Whether `#pragma clang force_cuda_host_device` holds there."""
    return sum([step for start, step in s.cxx.forcing if start <= position]) > 0


def current(s: Sema) -> int:
    return HOST if s.body is None else s.body.function.side


def preference(s: Sema, callee: Function, is_launch: bool) -> int:
    caller, side = current(s), callee.side
    if side == HOST_AND_DEVICE:
        return _EITHER
    if s.body is None or s.unevaluated or is_launch:
        return _EITHER if side == HOST else _NATIVE
    if caller == HOST:
        return WRONG_SIDE if side == DEVICE else _NATIVE
    if side == DEVICE:
        return _NATIVE
    return WRONG_SIDE if caller == HOST_AND_DEVICE else NEVER


def is_on_device(variable: Variable) -> bool:
    return any(variable.has(name) for name in DEVICE_STORAGE)


def check_reference(s: Sema, decl: Decl, loc: int) -> None:
    """Device code may not use the host's functions, or its variables unless they are constant."""
    body, setting = s.body, s.cxx.setting
    if body is None or s.unevaluated or body.function.side == HOST or setting.is_discarded:
        return
    if isinstance(decl, Variable):
        stored = decl.type.referred
        is_fixed = stored.is_const or stored.is_dependent or stored.kind == ty.RECORD
        if decl.owner is not None or is_fixed or is_on_device(decl):
            return
    elif not isinstance(decl, Function) or decl.side != HOST:
        return
    if body.function.side != HOST_AND_DEVICE:
        report_reference(s, body.function, decl, loc)
    elif body.function.cxx is not None and not s.diags.is_quiet:
        body.function.cxx.host_references.append((loc, decl))


def report_reference(s: Sema, caller: Function, decl: Decl, loc: int) -> None:
    is_variable = isinstance(decl, Variable)
    s.report(loc, d.err_ref_bad_target, HOST, is_variable, decl, caller.side)
    if is_variable:
        s.report(decl.loc, d.note_cuda_host_var)
    elif not (isinstance(decl, Function) and decl.is_library):
        s.report(decl.loc, d.note_previous_decl, decl)


def check_kernel(s: Sema, kernel: Function, result_loc: int) -> None:
    result = kernel.type.element
    if result.kind != ty.NOTHING and not result.is_dependent:
        s.report(result_loc or kernel.loc, d.err_kern_type_not_void_return, kernel.type)
    elif kernel.cxx is not None and kernel.cxx.has_this:
        s.report(kernel.begin, d.err_kern_is_nonstatic_method, kernel)


def check_variable(s: Sema, variable: Variable) -> None:
    shared = variable.attribute("shared")
    if shared is None:
        placed = variable.attribute("constant") or variable.attribute("device")
        if placed is not None and variable.is_automatic:
            s.report(placed.loc, d.err_cuda_nonstatic_constdev)
        return
    declared = variable.type
    if variable.storage == "extern":
        if not (declared.is_unsized or declared.is_dependent or s.is_macro(RELOCATABLE_MACRO)):
            s.report(shared.loc, d.err_cuda_extern_shared, variable)
    elif variable.owner is not None:
        variable.storage = "static"


def check_exception(s: Sema, keyword: str, loc: int) -> None:
    if current(s) in (DEVICE, KERNEL):
        s.report(loc, d.err_cuda_device_exceptions, keyword, current(s))
