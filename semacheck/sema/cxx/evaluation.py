"""Runs `constexpr` code, for the places that need a constant which folding has not found."""

from __future__ import annotations

from typing import Final

from semacheck.builtins.table import AMDGPU_PREFIX
from semacheck.diagnostics.message import Message
from semacheck.lex import operators
from semacheck.lex import tokens as t
from semacheck.sema import folding, generic_builtins
from semacheck.sema.context import Sema
from semacheck.sema.cxx import bodies, initialization
from semacheck.sema.cxx import operators as cxx_operators
from semacheck.sema.cxx.objects import Aggregate, NotConstantError, Place, copied, hold
from semacheck.sema.cxx.reading import Excursion, met_unknown
from semacheck.tree import expressions as x
from semacheck.tree import statements as st
from semacheck.tree import types as ty
from semacheck.tree.declarations import Field, Function, Tag, Variable
from semacheck.tree.expressions import Expr, Node
from semacheck.tree.templates import Value
from semacheck.tree.types import Type

MAX_STEPS: Final = 2_000_000  # Statements. Clang stops after half as many.
MAX_CALL_DEPTH: Final = 1024
_MAX_DEPTH: Final = 20_000
_COMPOUND_OFFSET: Final = t.STAR_EQUAL - t.STAR

# How a statement ended.
_NEXT: Final = 0
_BREAK: Final = 1
_CONTINUE: Final = 2
_RETURN: Final = 3


class PastLimitError(NotConstantError):
    """It is an error only where a constant is required."""

    def __init__(self, what: str, limit: int) -> None:
        super().__init__(False)
        self.what = what
        self.limit = limit


class _Machine:
    def __init__(self, s: Sema) -> None:
        self.s = s
        self.locals: dict[Variable, Place] = {}
        self.this: Place | None = None
        self.function: Function | None = None
        self.result: object = None
        self.steps = 0
        self.depth = 0
        self.calls = 0

    def stuck(self, is_sure: bool) -> NotConstantError:
        """Inside a call, too much could be misjudged for anything to be sure."""
        return NotConstantError(is_sure and self.function is None)

    def step(self) -> None:
        if self.depth > _MAX_DEPTH:
            raise self.stuck(False)

    def value(self, node: Expr) -> object:
        if node.value is not None and not (self.locals and node.is_lvalue):
            return node.value
        self.step()
        self.depth += 1
        result = self._compute(node)
        self.depth -= 1
        return result

    def _compute(self, node: Expr) -> object:
        if isinstance(node, x.Reference) and isinstance(node.decl, Value):
            return self._known(node.decl.argument.value)
        if isinstance(node, (x.Paren, x.CompoundLiteral)):
            return self.value(node.operand)
        if isinstance(node, x.Conditional):
            return self.value(node.first if self.value(node.test) else node.second)
        if node.is_lvalue or isinstance(node, (x.Member, x.Subscript)):
            place = self.place(node)
            return place.first() if node.type.kind == ty.ARRAY else self._read(place)
        if isinstance(node, x.Cast):
            return self._cast(node)
        if isinstance(node, x.Binary):
            return self._binary(node)
        if isinstance(node, x.Unary):
            return self._unary(node)
        if isinstance(node, x.Call):
            result = self._call(node)
            is_bound = node.function is not None and node.function.type.element.kind == ty.REFERENCE
            return self._read(result) if is_bound and isinstance(result, Place) else result
        if isinstance(node, x.InitList):
            return self._list(node)
        if isinstance(node, x.This) and self.this is not None:
            return self.this
        if isinstance(node, x.Closure):
            return Aggregate(node.type)
        raise self.stuck(False)

    def _known(self, value: object) -> object:
        if value is None:
            raise self.stuck(False)
        return value

    def _read(self, place: Place) -> object:
        value = place.load()
        if isinstance(value, NotConstantError):
            raise self.stuck(value.is_sure)
        return self._known(value)

    def place(self, node: Expr) -> Place:
        self.step()
        self.depth += 1
        result = self._locate(node)
        self.depth -= 1
        return result

    def _locate(self, node: Expr) -> Place:
        if isinstance(node, x.Reference) and isinstance(node.decl, Variable):
            return self.locals.get(node.decl) or self._outer_variable(node.decl)
        if isinstance(node, x.Paren):
            return self.place(node.operand)
        if isinstance(node, x.Member):
            whole = self._pointer(node.operand) if node.is_arrow else self.place(node.operand)
            record = node.operand.type.element if node.is_arrow else node.operand.type
            part = whole.part(ty.tag_of(record).fields.index(node.field))
            return self._pointer_in(part) if node.field.type.kind == ty.REFERENCE else part
        if isinstance(node, x.Subscript) and node.base.type.kind != ty.VECTOR:
            return self._pointer(node.base).moved(self._integer(node.index))
        if isinstance(node, x.String):
            text = Aggregate(node.type)
            text.slots = dict(enumerate(node.units))
            return hold(text)
        if not node.is_lvalue and not (isinstance(node, x.Cast) and node.is_expiring):
            return hold(self.value(node))
        if isinstance(node, x.Cast):
            return self._as_base(self.place(node.operand), node.operand.type, node.type)
        if isinstance(node, x.Unary):
            return self._pointer(node.operand) if node.operator == t.STAR else self._step(node)
        if isinstance(node, x.Binary) and node.operator >= t.EQUAL:
            return self._assign(node)
        if isinstance(node, x.Conditional):
            return self.place(node.first if self.value(node.test) else node.second)
        result = self._call(node) if isinstance(node, x.Call) else None
        if not isinstance(result, Place):
            raise self.stuck(False)
        return result

    def _as_base(self, place: Place, source: Type, target: Type) -> Place:
        if source.base is target.base:
            return place
        for index, field in enumerate([] if source.tag is None else source.tag.fields):
            if field.is_base and _derives(ty.tag_of(field.type), target):
                return self._as_base(place.part(index), field.type, target)
        raise self.stuck(False)

    def _outer_variable(self, variable: Variable) -> Place:
        """Naming a variable is fine. Reading one that is no constant is not."""
        given, declared = variable.initializer, variable.type
        if variable.object is None:
            is_candidate = declared.is_const or declared.kind == ty.REFERENCE
            variable.object = hold(NotConstantError(variable.is_parameter or not is_candidate))
            if given is not None and is_candidate and not variable.is_parameter:
                try:
                    variable.object = _Machine(self.s).bind(declared, given)
                except NotConstantError as error:
                    variable.object = hold(error)
        assert isinstance(variable.object, Place)
        return variable.object

    def bind(self, declared: Type, given: Expr) -> Place:
        if declared.kind == ty.REFERENCE:
            return self.place(given)
        if declared.kind == ty.ARRAY or (declared.kind == ty.RECORD and given.is_lvalue):
            inner = x.without_casts(given) if declared.kind == ty.ARRAY else given
            return hold(copied(self.place(inner).load()))
        return hold(copied(self.value(given)))

    def _pointer(self, node: Expr) -> Place:
        target = self.place(node).first() if node.type.kind == ty.ARRAY else self.value(node)
        if not isinstance(target, Place):
            raise self.stuck(False)
        return target

    def _pointer_in(self, place: Place) -> Place:
        target = self._read(place)
        if not isinstance(target, Place):
            raise self.stuck(False)
        return target

    def _integer(self, node: Expr) -> int:
        value = self.value(node)
        if not isinstance(value, int):
            raise self.stuck(False)
        return value

    def _cast(self, node: x.Cast) -> object:
        target, source = node.type, node.operand.type
        if target.kind == ty.RECORD:
            return self._as_base(self.place(node.operand), source, target).load()
        value = self.value(node.operand)
        if target.kind == ty.NOTHING or (
            isinstance(value, Aggregate) and target.base is source.base
        ):
            return value
        if isinstance(value, Place) and target.kind in (ty.POINTER, ty.BOOLEAN):
            return value if target.kind == ty.POINTER else 1
        return self._known(folding.converted(value, target))

    def _operate(self, operator: int, left: object, right: object, result: Type) -> object:
        if isinstance(left, Place) and isinstance(right, int) and operator in (t.PLUS, t.MINUS):
            return left.moved(right if operator == t.PLUS else -right)
        if isinstance(left, Place) and isinstance(right, Place) and left.whole is right.whole:
            left, right = left.index, right.index
        if isinstance(left, float) and isinstance(right, float):
            return self._known(
                folding.converted(folding.float_operation(operator, left, right), result)
            )
        if not isinstance(left, int) or not isinstance(right, int):
            raise self.stuck(False)
        if operator in (t.LESS_LESS, t.GREATER_GREATER) and not 0 <= right < result.bits:
            raise self.stuck(False)
        return self._known(
            folding.converted(operators.integer_operation(operator, left, right), result)
        )

    def _binary(self, node: x.Binary) -> object:
        operator = node.operator
        if operator >= t.EQUAL:
            return self._read(self._assign(node))
        if operator == t.COMMA:
            self._run(node.left)
            return self.value(node.right)
        left = self.value(node.left)
        if operator == t.AMP_AMP or operator == t.PIPE_PIPE:
            is_decided = bool(left) == (operator == t.PIPE_PIPE)
            return int(bool(left if is_decided else self.value(node.right)))
        return self._operate(operator, left, self.value(node.right), node.type)

    def _changeable(self, node: Expr) -> Place:
        if self.function is None:
            raise self.stuck(True)
        return self.place(node)

    def _assign(self, node: x.Binary) -> Place:
        value, place = copied(self.value(node.right)), self._changeable(node.left)
        if node.operator != t.EQUAL:
            before, operator = self._read(place), node.operator - _COMPOUND_OFFSET
            is_shift = operator in (t.LESS_LESS, t.GREATER_GREATER)
            common = node.type if is_shift or isinstance(before, Place) else node.right.type
            before = before if isinstance(before, Place) else folding.converted(before, common)
            value = self._operate(operator, before, value, common)
            value = value if isinstance(value, Place) else folding.converted(value, node.type)
        place.store(value)
        return place

    def _step(self, node: x.Unary) -> Place:
        if node.operator != t.PLUS_PLUS and node.operator != t.MINUS_MINUS:
            raise self.stuck(False)
        place = self._changeable(node.operand)
        before = self._read(place)
        operator = t.PLUS if node.operator == t.PLUS_PLUS else t.MINUS
        place.store(
            self._operate(operator, before, 1.0 if isinstance(before, float) else 1, node.type)
        )
        return hold(before) if node.is_postfix else place

    def _unary(self, node: x.Unary) -> object:
        operator = node.operator
        if operator == t.AMP:
            return self.place(node.operand)
        if operator == t.PLUS_PLUS or operator == t.MINUS_MINUS:
            return self._read(self._step(node))
        value = self.value(node.operand)
        if operator == t.EXCLAIM:
            return int(not value)
        if isinstance(value, float) and operator != t.KW_COMPLEX_PART:
            return -value if operator == t.MINUS else value
        if not isinstance(value, int) or operator == t.KW_COMPLEX_PART:
            raise self.stuck(False)
        return folding.wrapped(operators.unary_operation(operator, value), node.type)

    def _list(self, node: x.InitList) -> object:
        if node.type.is_scalar and node.items:
            return self.value(node.items[0])
        if node.type.kind != ty.ARRAY and node.type.kind != ty.RECORD:
            raise self.stuck(False)
        made = hold(Aggregate(node.type))
        fields = [] if node.type.tag is None else node.type.tag.fields
        for index, item in node.slots.items():
            declared = fields[index].type if fields else node.type.element
            self._fill(made.part(index), declared, item)
        self._default_fields(made, fields, set(node.slots))
        return made.load()

    def _fill(self, part: Place, declared: Type, given: Expr) -> None:
        bound = self.bind(declared, given)
        part.store(bound if declared.kind == ty.REFERENCE else bound.load())

    def _default_fields(self, made: Place, fields: list[Field], given: set[int]) -> None:
        outer, self.this = self.this, made
        for index, field in enumerate(fields):
            value = None if index in given else _default_of(self.s, field)
            if value is not None:
                self._fill(made.part(index), field.type, value)
        self.this = outer

    def _call(self, node: x.Call) -> object:
        declared = node.function
        if declared is None or declared.cxx is None:
            return self._builtin(node)
        if not (
            {"constexpr", "consteval", "default"} & declared.cxx.words or declared.cxx.is_lambda
        ):
            raise self.stuck(not declared.is_library or declared.has("never_constant"))
        subject = None if node.object is None else self.place(node.object)
        pairs = zip(ty.signature_of(declared.type).parameters, node.arguments, strict=False)
        places = [self.bind(wanted, given) for wanted, given in pairs]
        function = bodies.read(self.s, declared, node.loc, False)
        if "default" in declared.cxx.words and not places:
            return self._list(_empty_list(node))
        if function is None or function.body is None or function.cxx is None or function.is_invalid:
            raise self.stuck(False)
        saved = (self.locals, self.this, self.function)
        self.locals = dict(zip(function.parameters, places, strict=False))
        self.function = function
        if function.cxx.is_lambda:
            self.locals = saved[0] | self.locals
        elif function.cxx.is_constructor:
            self.this = self._construct(function)
        elif subject is not None and node.object is not None and function.owning_class:
            self.this = self._as_base(subject, node.object.type, function.owning_class.type)
        self.calls += 1
        has_returned = self._run(function.body) == _RETURN
        self.calls -= 1
        made = self.this.load() if function.cxx.is_constructor and self.this else 0
        self.locals, self.this, self.function = saved
        return self.result if has_returned and not function.cxx.is_constructor else made

    def _construct(self, constructor: Function) -> Place:
        owner, cxx = constructor.owning_class, constructor.cxx
        assert owner is not None and cxx is not None
        if cxx.delegate is not None:
            return hold(self.value(cxx.delegate))
        made = self.this = hold(Aggregate(owner.type))
        if any(field not in owner.fields for field in cxx.initializers):
            raise self.stuck(False)
        for index, field in enumerate(owner.fields):
            value = cxx.initializers.get(field) or _default_of(self.s, field)
            if value is not None:
                self._fill(made.part(index), field.type, value)
        return made

    def _builtin(self, node: x.Call) -> object:
        function = node.function
        if function is None or not node.is_foldable:
            name = "" if function is None else function.name
            raise self.stuck(name.startswith(AMDGPU_PREFIX) and "wavefrontsize" not in name)
        known: list[Expr] = [
            x.Literal(one.type, one.loc, self.value(one)) for one in node.arguments
        ]
        return self._known(generic_builtins.folded(function.name.removeprefix("__builtin_"), known))

    def _run(self, node: Node | None) -> int:
        self.steps += 1
        if self.steps > MAX_STEPS:
            raise PastLimitError("the number of steps in a constant expression", MAX_STEPS)
        if self.calls > MAX_CALL_DEPTH:
            raise PastLimitError("the depth of calls in a constant expression", MAX_CALL_DEPTH)
        if isinstance(node, Expr):
            _ = self.place(node) if node.is_lvalue else self.value(node)
        elif isinstance(node, st.Compound):
            return self._run_all(node.statements)
        elif isinstance(node, st.Declaration):
            for decl in node.decls:
                if isinstance(decl, Variable) and decl.initializer is not None:
                    self.locals[decl] = self.bind(decl.type, decl.initializer)
                elif isinstance(decl, Variable):
                    self.locals[decl] = hold(Aggregate(decl.type))
        elif isinstance(node, st.If):
            return self._run(node.then if self.value(node.test) else node.otherwise)
        elif isinstance(node, st.Loop):
            return self._loop(node)
        elif isinstance(node, st.Switch):
            return self._switch(node)
        elif isinstance(node, st.Return):
            assert self.function is not None
            declared = self.function.type.element
            bound = hold(0) if node.result is None else self.bind(declared, node.result)
            self.result = bound if declared.kind == ty.REFERENCE else bound.load()
            return _RETURN
        elif isinstance(node, st.Jump) and node.keyword != "goto":
            return _BREAK if node.keyword == "break" else _CONTINUE
        elif node is not None and not isinstance(node, (st.Empty, st.Labelled, st.Initialization)):
            raise self.stuck(False)
        return _NEXT

    def _run_all(self, statements: list[Node]) -> int:
        for statement in statements:
            outcome = self._run(statement)
            if outcome != _NEXT:
                return outcome
        return _NEXT

    def _loop(self, loop: st.Loop) -> int:
        self._run(loop.start)
        skips_test = loop.keyword == "do"
        while skips_test or loop.test is None or self.value(loop.test):
            skips_test = False
            outcome = self._run(loop.body)
            if outcome == _BREAK or outcome == _RETURN:
                return _NEXT if outcome == _BREAK else outcome
            self._run(loop.step)
        return _NEXT

    def _switch(self, switch: st.Switch) -> int:
        case, statements = switch.case_for(self._integer(switch.test)), switch.body.children()
        if case is not None and case not in statements:
            raise self.stuck(False)
        outcome = _NEXT if case is None else self._run_all(statements[statements.index(case) :])
        return _NEXT if outcome == _BREAK else outcome


def _derives(tag: Tag, base: Type) -> bool:
    return tag.type is base.base or any(_derives(parent, base) for parent in tag.bases)


def _empty_list(node: Expr) -> x.InitList:
    empty = x.InitList([], node.begin, node.end)
    empty.type = node.type
    return empty


def _default_of(s: Sema, field: Field) -> Expr | None:
    """What a field is initialised with when nothing says otherwise."""
    is_class = field.type.kind == ty.RECORD
    if field.initializer is None and (field.default is not None or is_class):
        visit = Excursion(
            s, field.home or s.file_scope, s.cxx.setting.horizon, field.loc
        ).as_probe()
        given = [] if field.default is None else [s.cxx.replayer.initializer(field.default)]
        loc = field.loc
        field.initializer = initialization.direct(
            s, field.type, given, initialization.MEMBER, loc, loc
        )
        visit.end()
    return field.initializer


def evaluate(s: Sema, expression: Expr) -> object:
    """The value, or the `NotConstantError` that says why there is none."""
    try:
        return _Machine(s).value(expression)
    except NotConstantError as error:
        return error


def fold(s: Sema, expression: Expr) -> Expr:
    """Give `expression` its value, if it is a constant number."""
    if expression.value is None and expression.type.is_real:
        value = evaluate(s, expression)
        expression.value = value if isinstance(value, (int, float)) else None
    expression.is_integer_constant = (
        isinstance(expression.value, int) and expression.type.is_integer
    )
    return expression


def is_surely_variable(s: Sema, expression: Expr) -> bool:
    outcome = evaluate(s, expression)
    return isinstance(outcome, NotConstantError) and outcome.is_sure


def require(s: Sema, expression: Expr, message: Message | None, *details: object) -> Expr:
    """A constant, or else unknown. With no message, what is surely no constant is left as it is."""
    expression = fold(s, cxx_operators.to_builtin(s, expression))
    if expression.value is not None or expression.type is ty.UNKNOWN:
        return expression
    outcome = evaluate(s, expression)
    if isinstance(outcome, PastLimitError) and not s.cxx.setting.is_muted:
        raise s.diags.limit_exceeded(expression.loc, outcome.what, outcome.limit)
    if not (isinstance(outcome, NotConstantError) and outcome.is_sure):
        met_unknown(s, expression.loc, "the value of a constant expression")
    elif message is None:
        return expression
    else:
        s.diags.emit(expression.begin, message, details).about(expression)
    return x.Invalid(expression.begin, expression.end, [expression])
