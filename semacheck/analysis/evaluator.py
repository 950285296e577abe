"""Turns expressions into values. It follows a thread's own variables, and no other memory."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from semacheck.analysis import call_values, geometry
from semacheck.analysis import values as v
from semacheck.analysis.control_flow import Block
from semacheck.analysis.values import Leaves, Place, Site, Value, fitted, joined
from semacheck.builtins import lanes
from semacheck.lex import tokens as t
from semacheck.tree import expressions as x
from semacheck.tree import layout
from semacheck.tree import statements as st
from semacheck.tree import types as ty
from semacheck.tree.declarations import Function, Variable
from semacheck.tree.expressions import Expr, Node
from semacheck.tree.types import Type

if TYPE_CHECKING:
    from semacheck.analysis.flows import Flows

_MAX_DEPTH: Final = 300
_LANE_NAMES: Final = (("x", "r", "s0"), ("y", "g", "s1"), ("z", "b", "s2"), ("w", "a", "s3"))


def _is_private(variable: Variable) -> bool:
    is_elsewhere = variable.type.space == ty.CONSTANT or variable.is_in_local_memory
    return variable.is_automatic and not is_elsewhere


class Evaluator:
    def __init__(self, flows: Flows, function: Function, block: Block) -> None:
        self.flows = flows
        self.leaves: Leaves = flows.leaves
        self.function = function
        self.block = block
        self.changing: dict[Variable, list[Value]] = {}  # As they are at this point.
        self.fixed: dict[Variable, list[Value]] = {}  # Those that nothing is assigned to.
        self.assigned: set[Variable] = set()
        self.writes: list[tuple[Block, Variable]] = []
        self.last_uses: dict[Variable, Block] = {}
        self.inputs: list[Value] = []
        self.captured: list[Variable] = []
        self.steps: list[Value] = []
        self.sites: list[Site] = []
        self.seen: dict[Expr, list[Value]] = {}
        self.guard: Value | None = None
        self._depth = 0

    def add(self, kind: int, node: Node | None, operands: list[Value]) -> Value:
        value = Value(kind, node, operands)
        value.guard = self.guard
        self.steps.append(value)
        return value

    def constant(self, number: int, node: Node | None = None) -> Value:
        value = Value(v.CONSTANT, node, [])
        value.number = number
        return value

    def declare(self, variable: Variable, values: list[Value]) -> None:
        (self.changing if variable in self.assigned else self.fixed)[variable] = values

    def declare_input(self, variable: Variable) -> list[Value]:
        values = [Value(v.INPUT, None, []) for _ in range(self.leaves.count(variable.type))]
        for value in values:
            value.number, value.variable = len(self.inputs), variable
            self.inputs.append(value)
        self.declare(variable, values)
        return values

    def whole(self, variable: Variable) -> Place:
        return Place(variable, 0, self.leaves.count(variable.type), None)

    def _current(self, variable: Variable) -> list[Value]:
        self.last_uses[variable] = self.block
        values = self.changing.get(variable) or self.fixed.get(variable)
        if values is not None:
            return values
        if variable.owner is self.function or variable in self.captured:  # A jump passed it by.
            return fitted([], self.leaves.count(variable.type))
        self.captured.append(variable)
        return self.declare_input(variable)

    def read(self, place: Place, count: int, node: Node | None) -> list[Value]:
        address = place.address
        if place.variable is None:
            return [self.add(v.LOAD, node, [] if address is None else [address])] * count
        values = self._current(place.variable)[place.start : place.start + place.count]
        if address is not None:
            values = [Value(v.OTHER, None, [value, address]) for value in values]
        return fitted(values, count)

    def write(self, place: Place, values: list[Value], node: Node | None) -> None:
        variable, address = place.variable, place.address
        if variable is None:
            self.add(v.STORE, node, [address or joined([]), *values])
            return
        leaves = self._current(variable).copy()
        others = [one for one in (address, self.guard) if one is not None]
        for index, value in enumerate(fitted(values, place.count), place.start):
            if index < len(leaves):
                is_whole = place.is_exact and not others
                kept = value if is_whole else Value(v.OTHER, None, [value, leaves[index], *others])
                leaves[index] = self._copy(variable, kept, node)
        self.changing[variable] = leaves
        self.writes.append((self.block, variable))

    def _copy(self, variable: Variable, value: Value, node: Node | None) -> Value:
        copy = self.add(v.COPY, node, [value]).inherit(value)
        copy.variable = variable
        return copy

    def initialize(self, variable: Variable) -> None:
        given = variable.initializer
        if _is_private(variable):
            values = fitted([], self.leaves.count(variable.type))
            if given is not None:
                values = [
                    self._copy(variable, one, given) for one in self.bind(variable.type, given)
                ]
            self.declare(variable, values)

    def bind(self, wanted: Type, given: Expr) -> list[Value]:
        """What a variable, a field or a parameter of that type starts as."""
        if wanted.kind == ty.REFERENCE:
            return [self.address_of(self.place(given))]
        return fitted(self.values(given), self.leaves.count(wanted))

    def address_of(self, place: Place) -> Value:
        if place.variable is None and place.address is not None:
            return place.address
        pointer = Value(v.OTHER, None, [] if place.address is None else [place.address])
        pointer.place = place
        return pointer

    def pointee(self, pointer: Value) -> Place:
        place = pointer.place
        if place is None:
            return Place(None, 0, 0, pointer)
        return place if place.is_exact else place.somewhere(pointer)

    def place(self, node: Expr) -> Place:
        self._depth += 1
        place = self._place(node) if self._depth < _MAX_DEPTH else Place(None, 0, 0, None)
        self._depth -= 1
        return place

    def _place(self, node: Expr) -> Place:
        if isinstance(node, x.Paren):
            return self.place(node.operand)
        if isinstance(node, x.Reference) and isinstance(node.decl, Variable):
            return self._variable_place(node, node.decl)
        if isinstance(node, x.Member):
            return self._member_place(node)
        if isinstance(node, x.Subscript):
            return self._element_place(node)
        if isinstance(node, x.Swizzle):
            return self._lane_place(node)
        if isinstance(node, x.Unary) and node.operator == t.STAR:
            return self.pointee(self.value(node.operand))
        if isinstance(node, x.Cast) and (node.is_lvalue or node.is_expiring):
            place = self.place(node.operand)
            return place if node.type.base is node.operand.type.base else self._blurred(place)
        if isinstance(node, x.Call) and node.is_lvalue:
            return self.pointee(joined(call_values.call(self, node)))
        return self.temporary(node.type, self._computed(node))

    def _blurred(self, place: Place) -> Place:
        return place.somewhere(place.address)

    def temporary(self, held: Type, values: list[Value]) -> Place:
        variable = Variable("", 0, held)
        self.fixed[variable] = fitted(values, self.leaves.count(held))
        return self.whole(variable)

    def _variable_place(self, node: Expr, variable: Variable) -> Place:
        if _is_private(variable):
            if variable.type.kind == ty.REFERENCE:
                return self.pointee(self._current(variable)[0])
            return self.whole(variable)
        traits = lanes.traits_of(variable.name) if variable.position < 0 else 0
        if traits:
            sources = [self.source(node, traits, index) for index in range(3)]
            return self.temporary(node.type, sources[: self.leaves.count(node.type)])
        address = self.add(v.ADDRESS, node, [])
        address.variable = variable
        return Place(None, 0, 0, address)

    def source(self, node: Node, traits: int, dimension: int) -> Value:
        value = self.add(v.SOURCE, node, [])
        value.quantity, value.dimension = traits, dimension
        if traits & (lanes.THREAD_ID | lanes.GLOBAL_ID):
            is_alone = geometry.required_size(self.function, dimension) == 1
            value.level = v.IN_GROUP if is_alone else v.DIVERGENT
        return value

    def _base_place(self, operand: Expr, is_arrow: bool) -> Place:
        return self.pointee(self.value(operand)) if is_arrow else self.place(operand)

    def _member_place(self, node: x.Member) -> Place:
        base, field = self._base_place(node.operand, node.is_arrow), node.field
        record = node.operand.type.element if node.is_arrow else node.operand.type
        start, count = self.leaves.start(record, field), self.leaves.count(field.type)
        if base.variable is None:
            place = self._moved(base, self.constant(layout.offset_in(record, field)), 1)
        elif start < 0 or base.count != self.leaves.count(record):
            place = self._blurred(base)
        else:
            place = base.part(start, count)
        if field.type.kind == ty.REFERENCE and not field.has("property"):
            return self.pointee(self.read(place, 1, node)[0])
        return place

    def _moved(self, base: Place, index: Value, size: int) -> Place:
        return self.pointee(self._offset(self.address_of(base), t.PLUS, index, size))

    def _offset(self, pointer: Value, operator: int, index: Value, size: int) -> Value:
        distance = self.operation(None, t.STAR, [index, self.constant(size)], ty.LONG)
        moved = self.operation(None, operator, [pointer, distance], ty.LONG)
        moved.place = None if pointer.place is None else self._blurred(pointer.place)
        return moved

    def _element_place(self, node: x.Subscript) -> Place:
        base, index = node.base, node.index
        if base.type.is_integer:
            base, index = index, base
        is_vector = base.type.kind == ty.VECTOR
        whole = self.place(base) if is_vector else self.pointee(self.value(base))
        return self._moved(whole, self.value(index), layout.size_of(node.type))

    def _lane_place(self, node: x.Swizzle) -> Place:
        base = self._base_place(node.operand, node.is_arrow)
        for lane in range(min(base.count, len(_LANE_NAMES)) if base.count > 1 else 0):
            if node.text in _LANE_NAMES[lane]:
                return base.part(lane, 1)
        return self._blurred(base)

    def value(self, node: Expr) -> Value:
        return joined(self.values(node))

    def values(self, node: Expr) -> list[Value]:
        number = node.value
        if number is not None and not (isinstance(node, x.Binary) and node.operator == t.COMMA):
            is_integer = isinstance(number, int)
            values = [self.constant(number, node) if isinstance(number, int) else joined([])]
            values *= 1 if is_integer else self.leaves.count(node.type)
        elif self._depth >= _MAX_DEPTH:
            values = fitted([], self.leaves.count(node.type))
        elif not _is_place(node):
            self._depth += 1
            values = self._computed(node)
            self._depth -= 1
        elif node.type.kind == ty.ARRAY:
            values = [self.address_of(self._blurred(self.place(node)))]
        else:
            values = self.read(self.place(node), self.leaves.count(node.type), node)
        self.seen[node] = values
        return values

    def _computed(self, node: Expr) -> list[Value]:
        count = self.leaves.count(node.type)
        if isinstance(node, x.Binary):
            return self._chain(node)
        if isinstance(node, x.Call):
            return call_values.call(self, node)
        if isinstance(node, x.Cast):
            return self._cast(node, count)
        if isinstance(node, x.Unary):
            return self._unary(node)
        if isinstance(node, x.Conditional):
            return self._conditional(node, count)
        if isinstance(node, x.InitList):
            return self._listed(node, count)
        if isinstance(node, (x.Paren, x.CompoundLiteral)):
            return self.values(node.operand)
        if isinstance(node, x.This):
            return self._current(self.flows.object_of(self.function))
        if isinstance(node, x.StatementExpr):  # Its statements are in the graph before it.
            last = node.body.statements[-1] if node.body.statements else None
            return fitted(self.seen.get(last, []) if isinstance(last, Expr) else [], count)
        parts = [self.value(part) for part in node.children() if isinstance(part, Expr)]
        is_unknown = isinstance(node, x.Invalid)
        return [self.add(v.OTHER, node, [] if is_unknown else parts)] * count

    def _cast(self, node: x.Cast, count: int) -> list[Value]:
        operands = self.values(node.operand)
        if count > 1 or len(operands) > 1:
            return fitted(operands, count)
        operand, result = operands[0], node.type
        cast = self.add(v.CAST, node, operands)
        cast.type = result
        if result.kind == ty.POINTER and operand.place is not None:
            is_same = result.element.base is node.operand.type.element.base
            cast.place = operand.place if is_same else self._blurred(operand.place)
        elif result.is_real and layout.size_of(result) >= _narrowest(operand.quantity):
            cast.inherit(operand)
        return [cast]

    def operation(
        self, node: Node | None, operator: int, operands: list[Value], result: Type
    ) -> Value:
        value = self.add(v.OPERATION, node, operands)
        value.number, value.type = operator, result
        left, right = operands[0], operands[-1]
        if left.quantity or right.quantity:
            if len(operands) == 2:
                value.cap = geometry.level_cap(operator, left, right, self.function)
            is_bitwise = operator == t.TILDE or t.AMP <= operator <= t.PIPE
            is_masked = operator == t.AMP and 0 <= (left.constant or right.constant or -1) < 1 << 31
            if is_bitwise and (left.quantity | right.quantity) & lanes.BALLOT and not is_masked:
                value.quantity = lanes.BALLOT
        return value

    def _combine(
        self, node: Expr, operator: int, left: list[Value], right: list[Value], of: Type
    ) -> list[Value]:
        """`of` is the type of the left operand."""
        if of.kind in (ty.POINTER, ty.ARRAY) and node.type.kind == ty.POINTER:
            return [self._offset(left[0], operator, joined(right), layout.size_of(of.element))]
        count = self.leaves.count(node.type)
        pairs = zip(fitted(left, count), fitted(right, count), strict=True)
        return [self.operation(node, operator, [a, b], node.type) for a, b in pairs]

    def _chain(self, top: x.Binary) -> list[Value]:
        """`a + b + c` leans to the left, and may be of any length."""
        if top.operator >= t.EQUAL:
            return self._assign(top, top.left, top.operator, self.values(top.right))
        chain = [top]
        while isinstance(left := chain[-1].left, x.Binary) and left.operator < t.EQUAL:
            if left.value is not None:
                break
            chain.append(left)
        result = self.values(chain[-1].left)
        for node in reversed(chain):
            outer = self.guard
            if node.operator in (t.AMP_AMP, t.PIPE_PIPE) and node.type.is_scalar:
                self._guard_by(result[0], node.operator == t.AMP_AMP)
            right = self.values(node.right)
            self.guard = outer
            if node.operator != t.COMMA:
                right = self._combine(node, node.operator, result, right, node.left.type)
            result = self.seen[node] = right
        return result

    def _guard_by(self, test: Value, wanted: bool) -> None:
        outer = self.guard
        guard = test if wanted else self.operation(None, t.EXCLAIM, [test], ty.BOOL)
        guard = self.add(v.TEST, test.node, [guard])
        self.guard = (
            guard if outer is None else self.operation(None, t.AMP_AMP, [outer, guard], ty.BOOL)
        )

    def _assign(self, node: Expr, target: Expr, operator: int, given: list[Value]) -> list[Value]:
        place, old = self.place(target), given
        if operator != t.EQUAL:
            old = self.read(place, self.leaves.count(target.type), target)
            given = self._combine(node, operator - t.STAR_EQUAL + t.STAR, old, given, target.type)
        self.write(place, given, node)
        self.seen[target] = given
        return old if isinstance(node, x.Unary) and node.is_postfix else given

    def _unary(self, node: x.Unary) -> list[Value]:
        operator = node.operator
        if operator == t.AMP:
            return [self.address_of(self.place(node.operand))]
        if operator == t.PLUS_PLUS or operator == t.MINUS_MINUS:
            change = t.PLUS_EQUAL if operator == t.PLUS_PLUS else t.MINUS_EQUAL
            return self._assign(node, node.operand, change, [self.constant(1)])
        operands = fitted(self.values(node.operand), self.leaves.count(node.type))
        return [self.operation(node, operator, [operand], node.type) for operand in operands]

    def _conditional(self, node: x.Conditional, count: int) -> list[Value]:
        if node.test.value is not None and node.test.type.is_scalar:
            return fitted(self.values(node.first if node.test.value else node.second), count)
        test, outer = self.value(node.test), self.guard
        arms: list[list[Value]] = []
        for arm in (node.first, node.second):
            self._guard_by(test, not arms)
            arms.append(fitted(self.values(arm), count))
            self.guard = outer
        if geometry.means_one_thread(test):
            arms[0] = [self.add(v.COPY, None, [one]) for one in arms[0]]
            for one in arms[0]:
                one.cap = v.IN_GROUP
        return [self.add(v.CHOICE, node, [test, a, b]) for a, b in zip(*arms, strict=True)]

    def _listed(self, node: x.InitList, count: int) -> list[Value]:
        whole, tag = node.type, node.type.tag
        if whole.kind == ty.RECORD and tag is not None and count > 1:
            values = fitted([], count)
            for index, item in node.slots.items():
                field = tag.fields[min(index, len(tag.fields) - 1)]
                start, part = max(self.leaves.start(whole, field), 0), self.bind(field.type, item)
                values[start : start + len(part)] = part
            return values[:count]
        items = [self.values(item) for item in node.items if item.value is None or count > 1]
        if whole.kind == ty.ARRAY:
            items = [fitted(item, count) for item in items]
            return [Value(v.OTHER, None, [item[leaf] for item in items]) for leaf in range(count)]
        return fitted([value for item in items for value in item], count)

    def assembly(self, node: st.Asm) -> None:
        changed = [one for one in node.outputs if one.constraint.startswith("+")]
        effect = self.add(
            v.CALL, node, [self.value(one.expression) for one in node.inputs + changed]
        )
        for output in node.outputs:
            result = self.add(v.OTHER, node, [effect])
            if "s" in output.constraint:
                result.cap = v.IN_WAVE
            elif not effect.operands:
                result.level = v.DIVERGENT
            self.write(self.place(output.expression), [result], node)


def _is_place(node: Expr) -> bool:
    if isinstance(node, x.Reference):
        return isinstance(node.decl, Variable)
    if isinstance(node, x.Unary):
        return node.operator == t.STAR
    if isinstance(node, (x.Call, x.Cast)):
        return node.is_lvalue
    return isinstance(node, (x.Member, x.Subscript, x.Swizzle))


def _narrowest(quantity: int) -> int:
    """The bytes that hold any value of the quantity."""
    if quantity & lanes.BALLOT:
        return 8
    return 2 if quantity & (lanes.THREAD_ID | lanes.GROUP_SIZE | lanes.WAVE_SIZE) else 4
