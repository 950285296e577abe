"""The functions of OpenCL C 2.0 that no prototype can describe: pipes, enqueues and `to_global`."""

from __future__ import annotations

from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.sema import calls, conversions
from semacheck.sema.context import Sema
from semacheck.tree import expressions as x
from semacheck.tree import types as ty
from semacheck.tree.expressions import Call, Expr
from semacheck.tree.types import Type
from semacheck.tree.unparse import unparse


def _name(node: Call) -> str:
    assert node.function is not None
    return node.function.name


def _has_sub_groups(s: Sema, node: Call) -> bool:
    if (
        "sub_group" not in _name(node)
        or {"cl_khr_subgroups", "__opencl_c_subgroups"} & s.language.extensions
    ):
        return True
    needed = "cl_khr_subgroups or __opencl_c_subgroups"
    s.report(node.begin, d.err_opencl_requires_extension, 1, node.function, needed)
    return False


def _has_pipe(s: Sema, node: Call) -> bool:
    pipe = node.arguments[0]
    if pipe.type.kind != ty.PIPE:
        s.report(node.begin, d.err_opencl_builtin_pipe_first_arg, node.function).about(pipe)
        return False
    wanted = "read_only" if "read" in _name(node) else "write_only"
    if pipe.type.access == wanted or _name(node).startswith("get_"):
        return True
    s.report(pipe.begin, d.err_opencl_builtin_pipe_invalid_access_modifier, wanted).about(pipe)
    return False


def _has_pipe_operand(s: Sema, node: Call, index: int, wanted: Type) -> bool:
    argument = node.arguments[index]
    given = argument.type
    if wanted.kind == ty.POINTER:
        fits = given.kind == ty.POINTER and given.element.base is wanted.element.base
    else:
        fits = given.is_integer if wanted.is_integer else given.base is wanted
    if not fits:
        message = d.err_opencl_builtin_pipe_invalid_arg
        s.report(node.begin, message, node.function, wanted, given).about(argument)
    return fits


def _check_pipe_call(s: Sema, node: Call, operands: list[Type], result: Type) -> Type:
    count = len(operands) + 1
    if not (
        _has_sub_groups(s, node) and calls.has_count(s, node, count, count) and _has_pipe(s, node)
    ):
        return ty.UNKNOWN
    fits = all(_has_pipe_operand(s, node, i, wanted) for i, wanted in enumerate(operands, 1))
    return result if fits else ty.UNKNOWN


def _pipe_transfer(s: Sema, node: Call, options: list[str]) -> Type:
    if len(node.arguments) not in (2, 4):
        s.report(node.begin, d.err_opencl_builtin_pipe_arg_num, node.function).about(node)
        return ty.UNKNOWN
    packet = node.arguments[0].type.element.pointer()
    reserved = [ty.RESERVE_ID, ty.UINT] if len(node.arguments) == 4 else []
    return _check_pipe_call(s, node, [*reserved, packet], ty.INT)


def _pipe_reserve(s: Sema, node: Call, options: list[str]) -> Type:
    return _check_pipe_call(s, node, [ty.UINT], ty.RESERVE_ID)


def _pipe_commit(s: Sema, node: Call, options: list[str]) -> Type:
    return _check_pipe_call(s, node, [ty.RESERVE_ID], ty.VOID)


def _pipe_query(s: Sema, node: Call, options: list[str]) -> Type:
    return _check_pipe_call(s, node, [], ty.UINT)


def _expect(s: Sema, node: Call, index: int, fits: bool, wanted: object) -> bool:
    if not fits:
        s.report(
            node.arguments[index].begin, d.err_opencl_builtin_expected_type, node.function, wanted
        )
    return fits


def _is_range(argument: Expr) -> bool:
    return argument.type.unqualified.alias == "ndrange_t"


def _block_parameters(block: Expr) -> list[Type]:
    return ty.signature_of(block.type.element).parameters


def _takes_local_pointers(s: Sema, block: Expr) -> bool:
    is_valid = True
    for index, parameter in enumerate(_block_parameters(block)):
        pointee = parameter.element
        if parameter.kind != ty.POINTER or pointee.kind != ty.NOTHING or pointee.space != ty.LOCAL:
            loc = block.begin
            if isinstance(block, x.BlockLiteral):
                loc = block.function.parameters[index].begin
            s.report(loc, d.err_opencl_enqueue_kernel_blocks_non_local_void_args)
            is_valid = False
    return is_valid


def _has_local_sizes(s: Sema, node: Call, block: Expr, first: int) -> bool:
    sizes = node.arguments[first:]
    if len(sizes) != len(_block_parameters(block)):
        s.report(node.begin, d.err_opencl_enqueue_kernel_local_size_args)
        return False
    for size in sizes:
        if not size.type.is_integer:
            s.report(size.begin, d.err_opencl_enqueue_kernel_invalid_local_size_type)
    return all(size.type.is_integer for size in sizes)


def _is_event_list(s: Sema, argument: Expr) -> bool:
    given = conversions.value_type(argument)
    is_events = given.kind == ty.POINTER and given.element.innermost.base is ty.CLK_EVENT
    return is_events or conversions.is_null_pointer(s, argument)


def _is_valid_enqueue(s: Sema, node: Call) -> bool:
    arguments = node.arguments
    if len(arguments) < 4:
        s.report(node.begin, d.err_typecheck_call_too_few_args_at_least, 0, 4, len(arguments), 0)
        return False
    fourth = arguments[3]
    if not (
        _expect(s, node, 0, arguments[0].type.base is ty.QUEUE, ty.QUEUE)
        and _expect(
            s, node, 1, arguments[1].type.is_integer, "'kernel_enqueue_flags_t' (i.e. uint)"
        )
        and _expect(s, node, 2, _is_range(arguments[2]), "'ndrange_t'")
    ):
        return False
    if len(arguments) == 4:
        if not _expect(s, node, 3, fourth.type.kind == ty.BLOCK, "block"):
            return False
        if _block_parameters(fourth):
            s.report(fourth.begin, d.err_opencl_enqueue_kernel_blocks_no_args)
        return not _block_parameters(fourth)
    if fourth.type.kind == ty.BLOCK:
        return _takes_local_pointers(s, fourth) and _has_local_sizes(s, node, fourth, 4)
    if len(arguments) < 7:
        s.report(node.begin, d.err_opencl_enqueue_kernel_incorrect_args)
        return False
    events = ty.CLK_EVENT.pointer()
    is_result = _is_event_list(s, arguments[5]) and arguments[5].type.kind != ty.ARRAY
    return (
        _expect(s, node, 6, arguments[6].type.kind == ty.BLOCK, "block")
        and _takes_local_pointers(s, arguments[6])
        and _expect(s, node, 3, fourth.type.is_integer, "integer")
        and _expect(s, node, 4, _is_event_list(s, arguments[4]), events)
        and _expect(s, node, 5, is_result, events)
        and (len(arguments) == 7 or _has_local_sizes(s, node, arguments[6], 7))
    )


def _enqueue(s: Sema, node: Call, options: list[str]) -> Type:
    return ty.INT if _is_valid_enqueue(s, node) else ty.UNKNOWN


def _block_query(s: Sema, node: Call, options: list[str]) -> Type:
    count = int(options[0])
    is_valid = (
        calls.has_count(s, node, count, count)
        and _has_sub_groups(s, node)
        and (count == 1 or _expect(s, node, 0, _is_range(node.arguments[0]), "'ndrange_t'"))
        and _expect(s, node, count - 1, node.arguments[-1].type.kind == ty.BLOCK, "block")
        and _takes_local_pointers(s, node.arguments[-1])
    )
    return ty.UINT if is_valid else ty.UNKNOWN


def _to_address_space(s: Sema, node: Call, options: list[str]) -> Type:
    if not calls.has_count(s, node, 1, 1):
        return ty.UNKNOWN
    argument = node.arguments[0]
    given = argument.type
    if given.kind != ty.POINTER or given.element.space == ty.CONSTANT:
        message = d.err_opencl_builtin_to_addr_invalid_arg
        s.report(argument.begin, message, f"'{unparse(argument)}'", node.function).about(node)
        return ty.UNKNOWN
    if given.element.space != ty.GENERIC:
        s.report(argument.begin, d.warn_opencl_generic_address_space_arg, _name(node)).about(
            argument
        )
    return given.element.in_space(ty.SPACE_NAMES.index(f"__{_name(node)[3:]}")).pointer()


RULES: Final = {
    "pipe-transfer": _pipe_transfer,
    "pipe-reserve": _pipe_reserve,
    "pipe-commit": _pipe_commit,
    "pipe-query": _pipe_query,
    "enqueue": _enqueue,
    "block-query": _block_query,
    "to-address-space": _to_address_space,
}
