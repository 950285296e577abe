"""Chooses among overloaded functions and templates. Where it can't be sure, it says so."""

from __future__ import annotations

from semacheck.diagnostics import catalogue as d
from semacheck.sema import overloads as c
from semacheck.sema.context import Sema
from semacheck.sema.costs import ELLIPSIS, IMPOSSIBLE, SCALE, SPLAT, UNSURE
from semacheck.sema.cxx import binding, classes, deduction, instances, ranking, sides
from semacheck.sema.cxx.choices import (
    NOT_DEDUCED,
    UNTOLD,
    VIABLE,
    WRONG_ARGUMENT,
    WRONG_COUNT,
    WRONG_SIDE,
    Candidate,
    Choice,
    Request,
)
from semacheck.tree import templates as tm
from semacheck.tree import types as ty
from semacheck.tree.declarations import Function, details
from semacheck.tree.expressions import Expr
from semacheck.tree.templates import Argument, Template
from semacheck.tree.types import Type


def object_rank(function: Function, given: Expr) -> int:
    cxx = details(function)
    if not cxx.has_this:
        return 0
    is_wrong_kind = ("&&" if given.is_lvalue else "&") in cxx.words and not (
        cxx.this_cvr & ty.CONST and "&" in cxx.words
    )
    if is_wrong_kind or given.type.cvr & ~cxx.this_cvr & (ty.CONST | ty.VOLATILE):
        return IMPOSSIBLE * SCALE
    return 1 + cxx.this_cvr.bit_count() + 4 * ("&" in cxx.words and not given.is_lvalue)


def _instantiate(s: Sema, candidate: Candidate, template: Template, request: Request) -> None:
    pattern, given = candidate.function, candidate.given
    matcher = deduction.Matcher(s, template.parameters, False)
    written = binding.distribute(template, request.template_arguments or [])
    candidate.problem = NOT_DEDUCED
    if written is None:
        return
    matcher.bindings, matcher.fixed = written, set(written)
    for index, parameter in enumerate(pattern.parameters):
        if not parameter.is_pack:
            is_deduced = index < len(given) and not matcher.is_fixed(parameter.type)
            if is_deduced and not matcher.call(parameter.type, given[index]):
                return
        elif index + 1 < len(pattern.parameters):
            matcher.is_unsure = True
        elif not matcher.call_pack(parameter.type, given[index:]):
            return
    is_scouting = s.cxx.setting.is_scouting and not pattern.is_kernel
    for open_type in template.parameters if is_scouting and matcher.is_unsure else []:
        if open_type.takes == tm.TAKES_TYPE and not (open_type.is_pack or open_type.default):
            matcher.bindings.setdefault(open_type, Argument(ty.UNKNOWN))
    instance = instances.function(s, template, matcher.bindings, request.loc, is_scouting)
    # An unknown argument may have deduced what a default or an empty pack now stands for.
    is_settled = not matcher.is_unsure or all(
        one in matcher.bindings and not one.is_pack for one in template.parameters
    )
    if isinstance(instance, Function) and is_settled:
        candidate.function, candidate.problem = instance, VIABLE
    elif instance is not None or matcher.is_unsure or template.has_errors:
        candidate.problem = UNTOLD
    elif any(parameter.type is ty.UNKNOWN for parameter in pattern.parameters):
        is_deduced = all(p in matcher.bindings or p.default for p in template.parameters)
        candidate.problem = NOT_DEDUCED if is_deduced else UNTOLD


def _takes_count(function: Function, count: int) -> bool:
    signature = ty.signature_of(function.type)
    is_endless = signature.is_variadic or any(one.is_pack for one in function.parameters)
    return details(function).required <= count and (
        is_endless or count <= len(signature.parameters)
    )


def _consider(s: Sema, function: Function, request: Request) -> Candidate:
    candidate = Candidate(function)
    cxx, given, subject = details(function), request.arguments, request.object
    if request.is_operator and function.owning_class is not None:
        subject, given = given[0], given[1:]
    candidate.given = given
    candidate.preference = sides.preference(s, function, request.is_launch)
    if function.is_invalid or (cxx.is_dependent and cxx.template is None):
        candidate.problem = UNTOLD
    elif not _takes_count(function, len(given)):
        candidate.problem = WRONG_COUNT
    elif candidate.preference < 0:
        candidate.problem = WRONG_SIDE
    elif cxx.template is not None and cxx.arguments is None:
        _instantiate(s, candidate, cxx.template, request)
    elif request.template_arguments is not None:
        candidate.problem = NOT_DEDUCED
    function = candidate.function
    if candidate.problem == VIABLE and not _takes_count(function, len(given)):
        candidate.problem = WRONG_COUNT
    if candidate.problem != VIABLE:
        return candidate
    if subject is not None and not function.name.startswith("~"):
        candidate.ranks.append(object_rank(function, subject))
    parameters = ty.signature_of(function.type).parameters
    for index, argument in enumerate(given):
        if candidate.ranks and candidate.ranks[-1] // SCALE == IMPOSSIBLE:
            break
        if index < len(parameters):
            wanted = parameters[index]
            candidate.ranks.append(ranking.rank(s, wanted, argument, request.allows_user))
        else:
            candidate.ranks.append(ELLIPSIS * SCALE)
    if candidate.ranks and candidate.ranks[-1] // SCALE == IMPOSSIBLE:
        candidate.problem = WRONG_ARGUMENT
    elif not _meets_requirement(s, function, request.loc):
        candidate.problem = NOT_DEDUCED
    return candidate


def _meets_requirement(s: Sema, function: Function, loc: int) -> bool:
    cxx = details(function)
    if cxx.requirement is not None:
        run, cxx.requirement = cxx.requirement, None
        verdict = binding.hold(s, [(run, None)], cxx.parameter_scope or cxx.scope, cxx.horizon, loc)
        cxx.is_doubtful = cxx.is_doubtful or verdict is None
        cxx.words.add("unsatisfied" if verdict is False else "constrained")
    return "unsatisfied" not in cxx.words


def _patterns(template: Template, count: int) -> list[Argument]:
    assert isinstance(template.pattern, Function)
    patterns: list[Argument] = []
    for parameter in template.pattern.parameters[: max(count, 1)]:
        patterns.append(Argument(parameter.type.referred.unqualified))
        patterns[-1].is_expansion = parameter.is_pack
    return patterns


def _is_more_special(s: Sema, one: Candidate, other: Candidate) -> bool:
    ours, theirs = details(one.function), details(other.function)
    is_constrained = "constrained" in ours.words and "constrained" not in theirs.words
    first, second = ours.template, theirs.template
    if first is None or second is None:
        return is_constrained if first is second else first is None
    special, general = _patterns(first, len(one.given)), _patterns(second, len(other.given))
    if not deduction.covers(s, second, general, special):
        return False
    if not deduction.covers(s, first, special, general):
        return True
    return is_constrained or (first.is_constrained and not second.is_constrained)


def _is_better(s: Sema, one: Candidate, other: Candidate) -> bool:
    if (one.preference == sides.WRONG_SIDE) != (other.preference == sides.WRONG_SIDE):
        return other.preference == sides.WRONG_SIDE
    orders = [
        ranking.compare(a, b) for a, b in zip(one.ranks[::-1], other.ranks[::-1], strict=False)
    ]
    if any(orders):
        return max(orders) <= 0
    if _is_more_special(s, one, other) or _is_more_special(s, other, one):
        return _is_more_special(s, one, other)
    if one.preference != other.preference:
        return one.preference > other.preference
    ours, theirs = one.function.owning_class, other.function.owning_class
    if (
        ours is not None
        and theirs is not None
        and ranking.derivation(s, ours.type, theirs.type) > 0
    ):
        return True  # It hides what a `using` has brought in, or a virtual base has.
    # The model may have what the program's own version of the headers lacks.
    return other.function.is_library and not one.function.is_library


def _is_sure(candidate: Candidate) -> bool:
    has_unsure = any(rank // SCALE == UNSURE for rank in candidate.ranks)
    return not has_unsure and not details(candidate.function).is_doubtful


def _is_plain(candidate: Candidate) -> bool:
    """Whether our ranks have all that would tell it from a rival."""
    cxx = details(candidate.function)
    is_arithmetic = all(argument.type.is_real for argument in candidate.given)
    is_standard = all(rank < SPLAT * SCALE for rank in candidate.ranks)
    return cxx.template is None and is_arithmetic and is_standard and not cxx.is_instance


def choose(s: Sema, functions: list[Function], request: Request, is_open: bool) -> Choice:
    choice = Choice([_consider(s, function, request) for function in functions])
    viable = [candidate for candidate in choice.candidates if candidate.problem == VIABLE]
    is_untold = is_open or any(candidate.problem == UNTOLD for candidate in choice.candidates)
    if not viable:
        choice.is_unsure = is_untold
        return choice
    best = viable[0]
    for candidate in viable[1:]:
        if _is_better(s, candidate, best):
            best = candidate
    rivals = [one for one in viable if one is not best and not _is_better(s, best, one)]
    is_exact = all(rank < SCALE for rank in best.ranks) and details(best.function).template is None
    if len(viable) > 1 and not all(_is_sure(candidate) for candidate in viable):
        choice.is_unsure = not (is_exact and _is_sure(best) and not rivals)
    elif is_untold and not is_exact:
        choice.is_unsure = True
    elif rivals:
        owners = {one.function.owning_class for one in [best, *rivals]}
        choice.is_ambiguous = len(owners) == 1 and all(_is_plain(one) for one in [best, *rivals])
        choice.is_unsure = not choice.is_ambiguous
        choice.candidates = [best, *rivals]
    if not (choice.is_unsure or choice.is_ambiguous):
        choice.function, choice.ranks = best.function, best.ranks
    return choice


def choose_constructor(
    s: Sema, record: Type, arguments: list[Expr], loc: int, is_direct: bool, allows_user: bool
) -> Choice:
    instances.complete(s, record, loc)
    constructors = list(dict.fromkeys(ty.tag_of(record).constructors))
    request = Request(arguments, loc)
    request.allows_user = allows_user
    usable = [one for one in constructors if is_direct or "explicit" not in details(one).words]
    return choose(s, usable, request, classes.has_unread_members(record))


def explain(s: Sema, choice: Choice) -> None:
    """A note for each of the program's own candidates."""
    for candidate in sorted(choice.candidates, key=lambda one: one.problem != WRONG_ARGUMENT):
        function, given = candidate.function, candidate.given
        if function.is_library or not function.loc:
            continue
        kind, is_template = 3 * details(function).is_constructor, details(function).template
        index = len(candidate.ranks) - 1 - (len(candidate.ranks) > 0 and details(function).has_this)
        if candidate.problem == VIABLE:
            s.report(function.loc, d.note_ovl_candidate, kind, 0, "", 0, 0)
        elif candidate.problem == WRONG_COUNT:
            shape = (kind, int(is_template is not None), details(function).required)
            c.explain_count(s, function, len(given), *shape)
        elif candidate.problem == WRONG_SIDE:
            message, caller = d.note_ovl_candidate_bad_target, sides.current(s)
            s.report(function.loc, message, kind, 0, "", function.side, caller)
        elif candidate.problem == WRONG_ARGUMENT and 0 <= index < len(given):
            c.explain_argument(s, function.loc, function, index, given[index])


def address_of_instance(
    s: Sema, function: Function, written: list[Argument], loc: int
) -> Function | None:
    """The instance that `name<arguments>` stands for where it is not called."""
    template = details(function).template
    bindings = None if template is None else binding.distribute(template, written)
    if (
        template is None
        or bindings is None
        or any(one.is_dependent for one in tm.flattened(written))
    ):
        return None
    instance = instances.function(s, template, bindings, loc)
    return instance if isinstance(instance, Function) else None
