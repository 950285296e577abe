"""Types.

There is one class for them all. A typedef or a qualified type is a copy of the type that it
stands for, so `kind`, `element` and the rest can be read without unwrapping anything, and only
the printer cares about the difference. Derived types are made once and remembered by the type
that they derive from, so `a.base is b.base` says whether two types are the same.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from semacheck.source.open_values import OpenValue

if TYPE_CHECKING:
    from semacheck.tree.declarations import Tag

# Kinds. The order lets a range stand for "integer", "arithmetic" and "scalar".
BOOLEAN: Final = 0
INTEGER: Final = 1
ENUM: Final = 2
FLOATING: Final = 3
COMPLEX: Final = 4
POINTER: Final = 5
NULL_POINTER: Final = 6
BLOCK: Final = 7
VECTOR: Final = 8
ARRAY: Final = 9
RECORD: Final = 10
FUNCTION: Final = 11
NOTHING: Final = 12  # void
ATOMIC: Final = 13
PIPE: Final = 14
IMAGE: Final = 15
OPAQUE: Final = 16
REFERENCE: Final = 17  # No expression has this kind.
PLACEHOLDER: Final = 18  # A set of overloads, or a builtin, that is not yet called.
UNKNOWN_KIND: Final = 19  # In a template, also a parameter or what is made from one.

CONST: Final = 1
VOLATILE: Final = 2
RESTRICT: Final = 4
GNU_RESTRICT: Final = 8  # The same, as C++ spells it.

NO_SPACE: Final = 0
GLOBAL: Final = 1
LOCAL: Final = 2
CONSTANT: Final = 3
PRIVATE: Final = 4
GENERIC: Final = 5
GLOBAL_DEVICE: Final = 6
GLOBAL_HOST: Final = 7
FIRST_NUMBERED_SPACE: Final = 8  # address_space(N) is this plus N.
SPACE_NAMES: Final = (
    "", "__global", "__local", "__constant", "__private", "__generic", "__global_device",
    "__global_host",
)  # fmt: skip
# The number that the GPU has for each named space.
SPACE_NUMBERS: Final = {GENERIC: 0, GLOBAL: 1, LOCAL: 3, CONSTANT: 4, PRIVATE: 5}

UNSIZED: Final = -1
VARIABLE_LENGTH: Final = -2


class Type:
    def __init__(self, kind: int, name: str = "", bits: int = 0, rank: int = 0) -> None:
        self.kind = kind
        self.name = name  # Of a builtin type.
        self.bits = bits
        self.rank = rank
        self.is_signed = False
        self._count = 0
        self.open_count: OpenValue | None = None
        self.is_gnu_vector = False
        self.is_rvalue = False  # Of a reference.
        self.is_dependent = kind == UNKNOWN_KIND  # It, or a part of it, is unknown.
        self.pattern: object = None  # What template arguments can be deduced from.
        self.access = ""  # Of an image or a pipe.
        self.signature: Signature | None = None
        self.tag: Tag | None = None
        # Qualifiers, wherever they were written. An array has those of its elements.
        self.cvr = 0
        self.space = NO_SPACE
        # How the type was written: qualifiers on `stem`, which may be an alias of `aliased`.
        self.written_cvr = 0
        self.written_space = NO_SPACE
        self.alias = ""
        self.aliased: Type | None = None
        self.is_own_name = False  # The alias is just how a class's name was written.
        self.alignment = 0  # From an attribute on a typedef.
        self._qualified: dict[int, Type] | None = None
        self._derived: dict[int, Type] | None = None
        self._pointer: Type | None = None
        self.element: Type = self  # Also a pointee, or a function's result.
        self.stem: Type = self
        self.unqualified: Type = self
        self.canonical: Type = self  # Without typedefs.
        self.base: Type = self  # Without typedefs and qualifiers.

    def __str__(self) -> str:
        from semacheck.tree.printing import describe

        return describe(self)

    @property
    def count(self) -> int:
        """Of an array's or a vector's elements."""
        self._settle()
        return self._count

    @property
    def is_unsized(self) -> bool:
        return self._count == UNSIZED

    def _settle(self) -> None:
        if self.open_count is not None:
            self.open_count.settle()

    @property
    def is_integer(self) -> bool:
        return self.kind <= ENUM

    @property
    def is_real(self) -> bool:
        return self.kind <= FLOATING

    @property
    def is_arithmetic(self) -> bool:
        return self.kind <= COMPLEX

    @property
    def is_scalar(self) -> bool:
        return self.kind <= BLOCK

    @property
    def is_const(self) -> bool:
        return self.cvr & CONST != 0

    @property
    def lane(self) -> Type:
        """A vector's element, or any other type itself."""
        return self.element if self.kind == VECTOR else self

    @property
    def innermost(self) -> Type:
        """The element of an array of any rank, or any other type itself."""
        inner = self
        while inner.kind == ARRAY:
            inner = inner.element
        return inner

    @property
    def referred(self) -> Type:
        """What a reference refers to, or any other type itself."""
        return self.element if self.kind == REFERENCE else self

    def _copy(self) -> Type:
        copy = Type(self.kind, self.name, self.bits, self.rank)
        copy.is_signed = self.is_signed
        copy._count = self.count
        copy.is_gnu_vector = self.is_gnu_vector
        copy.is_rvalue = self.is_rvalue
        copy.is_dependent = self.is_dependent
        copy.access = self.access
        copy.signature = self.signature
        copy.tag = self.tag
        copy.cvr = self.cvr
        copy.space = self.space
        copy.alignment = self.alignment
        copy.element = self.element
        copy.canonical = self.canonical
        copy.base = self.base
        return copy

    def named(self, alias: str, alignment: int = 0) -> Type:
        """A typedef of this type."""
        typedef = self._copy()
        typedef.alignment = alignment or self.alignment
        typedef.alias = alias
        typedef.aliased = self
        if self.cvr or self.space:
            typedef.unqualified = self.unqualified
        return typedef

    def qualified(self, cvr: int, space: int = NO_SPACE) -> Type:
        """This type with more qualifiers. It keeps the address space that it has."""
        space = NO_SPACE if self.space else space
        if (not space and not cvr & ~self.written_cvr) or self.kind == REFERENCE or self is UNKNOWN:
            return self
        if self.kind == ARRAY and not self.stem.alias:
            element, opened = self.element.qualified(cvr, space), self.open_count
            return element.array(self._count) if opened is None else element.open_array(opened)
        return self.stem._with(cvr | self.written_cvr, space or self.written_space)

    def _with(self, cvr: int, space: int) -> Type:
        known = self._qualified
        if known is None:
            known = self._qualified = {}
        result = known.get(space * 16 + cvr)
        if result is None:
            result = known[space * 16 + cvr] = self._copy()
            result.cvr |= cvr
            result.space = self.space or space
            result.written_cvr = cvr
            result.written_space = space
            result.stem = self
            result.unqualified = self.unqualified
            if self.kind == ARRAY:
                result.element = self.element.qualified(cvr, space)
            is_canonical = self.canonical is self
            result.canonical = result if is_canonical else self.canonical.qualified(cvr, space)
        return result

    def in_space(self, space: int) -> Type:
        """This type, moved to another address space."""
        return self if self.space == space else self.unqualified.qualified(self.cvr, space)

    def pointer(self) -> Type:
        self._settle()
        result = self._pointer
        if result is None:
            result = self._pointer = Type(POINTER, "", 64)
            result.element = self
            result.is_dependent = self.is_dependent
            if self.canonical is not self:
                result.canonical = result.base = self.canonical.pointer()
        return result

    def reference(self, is_rvalue: bool = False) -> Type:
        if self.kind == REFERENCE:
            return self.element.reference(is_rvalue and self.is_rvalue)
        return self if self is UNKNOWN else self.derived(REFERENCE, 0, int(is_rvalue))

    def derived(self, kind: int, count: int = 0, variant: int = 0) -> Type:
        self._settle()
        known = self._derived
        if known is None:
            known = self._derived = {}
        key = (count * 32 + kind) * 4 + variant
        result = known.get(key)
        if result is None:
            result = known[key] = Type(kind)
            result.element = self
            result._count = count
            result.is_gnu_vector = kind == VECTOR and variant == 1
            result.is_rvalue = kind == REFERENCE and variant == 1
            result.is_dependent = self.is_dependent
            if kind == PIPE:
                result.access = "write_only" if variant else "read_only"
            if self.canonical is not self:
                result.canonical = self.canonical.derived(kind, count, variant)
            result.base = result.canonical
            if kind == ARRAY and (self.cvr or self.space):
                result.cvr = self.cvr
                result.space = self.space
                result.unqualified = self.unqualified.array(count)
                result.base = self.base.array(count)
        return result

    def array(self, count: int) -> Type:
        return self.derived(ARRAY, count)

    def open_array(self, count: OpenValue) -> Type:
        """An array that settles its length when that is read, or a type is made from it."""
        result = Type(ARRAY)
        result.element, result.open_count = self, count
        result.cvr, result.space = self.cvr, self.space
        if self.canonical is not self:
            result.canonical = self.canonical.open_array(count)
        if self.cvr or self.space:
            result.unqualified = self.unqualified.open_array(count)
        if self.base is not self:
            result.base = self.base.open_array(count)
        count.when_settled(result._become_array)
        return result

    def _become_array(self, count: str) -> None:
        real = self.element.array(int(count))
        self._count, self.open_count, self._pointer = real.count, None, real.pointer()
        self.canonical, self.base, self.unqualified = real.canonical, real.base, real.unqualified

    def vector(self, count: int, is_gnu: bool = False) -> Type:
        return self.derived(VECTOR, count, int(is_gnu))


class Signature:
    def __init__(self, parameters: list[Type], is_variadic: bool, is_prototype: bool) -> None:
        self.parameters = parameters
        self.is_variadic = is_variadic
        self.is_prototype = is_prototype
        self.suffix = ""  # What is printed after the parameters.
        self.is_cxx = False


def function_type(
    result: Type, parameters: list[Type], is_variadic: bool = False, is_prototype: bool = True
) -> Type:
    """A new function type. These are not shared, so compare them with `compatibility`."""
    function = Type(FUNCTION)
    function.element = result
    function.signature = Signature(parameters, is_variadic, is_prototype)
    function.is_dependent = any(part.is_dependent for part in [result, *parameters])
    return function


def signature_of(function: Type) -> Signature:
    assert function.signature is not None
    return function.signature


def tag_of(tagged: Type) -> Tag:
    assert tagged.tag is not None
    return tagged.tag


def _integer(name: str, bits: int, rank: int, is_signed: bool) -> Type:
    integer = Type(INTEGER, name, bits, rank)
    integer.is_signed = is_signed
    return integer


VOID: Final = Type(NOTHING, "void")
BOOL: Final = Type(BOOLEAN, "bool", 1, 1)
CHAR: Final = _integer("char", 8, 2, True)
SIGNED_CHAR: Final = _integer("signed char", 8, 2, True)
UCHAR: Final = _integer("unsigned char", 8, 2, False)
SHORT: Final = _integer("short", 16, 3, True)
USHORT: Final = _integer("unsigned short", 16, 3, False)
INT: Final = _integer("int", 32, 4, True)
UINT: Final = _integer("unsigned int", 32, 4, False)
LONG: Final = _integer("long", 64, 5, True)
ULONG: Final = _integer("unsigned long", 64, 5, False)
LONG_LONG: Final = _integer("long long", 128, 6, True)  # OpenCL reserves it for 128 bits.
ULONG_LONG: Final = _integer("unsigned long long", 128, 6, False)
HIP_LONG_LONG: Final = _integer("long long", 64, 6, True)
HIP_ULONG_LONG: Final = _integer("unsigned long long", 64, 6, False)
CHARACTER_TYPES: Final = {
    "wchar_t": _integer("wchar_t", 32, 4, True),
    "char8_t": _integer("char8_t", 8, 2, False),
    "char16_t": _integer("char16_t", 16, 3, False),
    "char32_t": _integer("char32_t", 32, 4, False),
}
INT128: Final = _integer("__int128", 128, 7, True)
UINT128: Final = _integer("unsigned __int128", 128, 7, False)

BFLOAT16: Final = Type(FLOATING, "__bf16", 16, 1)
FLOAT16: Final = Type(FLOATING, "_Float16", 16, 2)
HALF: Final = Type(FLOATING, "half", 16, 3)
FLOAT: Final = Type(FLOATING, "float", 32, 4)
DOUBLE: Final = Type(FLOATING, "double", 64, 5)
LONG_DOUBLE: Final = Type(FLOATING, "long double", 128, 6)
HIP_HALF: Final = Type(FLOATING, "__fp16", 16, 3)
HIP_LONG_DOUBLE: Final = Type(FLOATING, "long double", 64, 6)
NULLPTR: Final = Type(NULL_POINTER, "std::nullptr_t", 64)

SIZE: Final = ULONG.named("__size_t")
PTRDIFF: Final = LONG.named("__ptrdiff_t")

SAMPLER: Final = Type(OPAQUE, "sampler_t", 64)
EVENT: Final = Type(OPAQUE, "event_t", 64)
CLK_EVENT: Final = Type(OPAQUE, "clk_event_t", 64)
QUEUE: Final = Type(OPAQUE, "queue_t", 64)
RESERVE_ID: Final = Type(OPAQUE, "reserve_id_t", 64)
MOTION_ESTIMATION: Final = [
    Type(OPAQUE, f"intel_sub_group_avc_{name}_t", 64)
    for name in [
        *[
            f"{unit}_{part}"
            for unit in ("mce", "ime", "ref", "sic")
            for part in ("payload", "result")
        ],
        *[f"ime_result_{count}_reference_streamout" for count in ("single", "dual")],
        *[f"ime_{count}_reference_streamin" for count in ("single", "dual")],
    ]
]
BUFFER_RESOURCE: Final = Type(OPAQUE, "__amdgpu_buffer_rsrc_t", 128)
TEXTURE: Final = Type(OPAQUE, "__amdgpu_texture_t", 256)
NAMED_BARRIER: Final = Type(OPAQUE, "__amdgpu_named_workgroup_barrier_t", 128)

OVERLOADED: Final = Type(PLACEHOLDER, "<overloaded function type>")
BUILTIN_FUNCTION: Final = Type(PLACEHOLDER, "<builtin fn type>")
BOUND_MEMBER: Final = Type(PLACEHOLDER, "<bound member function type>")
# What is invalid, or not modelled. It draws no further diagnostic.
UNKNOWN: Final = Type(UNKNOWN_KIND, "<dependent type>")

_UNSIGNED: Final = {2: UCHAR, 3: USHORT, 4: UINT, 5: ULONG, 6: ULONG_LONG, 7: UINT128}
_IN_HIP: Final = {
    LONG_LONG: HIP_LONG_LONG,
    ULONG_LONG: HIP_ULONG_LONG,
    HALF: HIP_HALF,
    LONG_DOUBLE: HIP_LONG_DOUBLE,
}
SIGNED_OF_WIDTH: Final = {8: CHAR, 16: SHORT, 32: INT, 64: LONG, 128: INT128}
_IMAGES: Final[dict[tuple[str, str], Type]] = {}


def unsigned_of(integer: Type) -> Type:
    is_hip = integer.rank == HIP_LONG_LONG.rank and integer.bits == HIP_LONG_LONG.bits
    return HIP_ULONG_LONG if is_hip else _UNSIGNED[integer.rank]


def as_in_hip(builtin: Type) -> Type:
    """HIP's form of one of the builtin types, which are OpenCL's."""
    return _IN_HIP.get(builtin, builtin)


def image_type(name: str, access: str) -> Type:
    image = _IMAGES.get((name, access))
    if image is None:
        image = _IMAGES[name, access] = Type(IMAGE, f"__{access} {name}", 64)
        image.access = access
    return image


def representation(scalar: Type) -> Type:
    """The integer type behind an enum. Any other type is its own, without sugar."""
    return tag_of(scalar).integer_type if scalar.kind == ENUM else scalar.base


def is_complete(checked: Type) -> bool:
    if checked.kind == ARRAY:
        return not checked.is_unsized and is_complete(checked.innermost)
    is_whole = checked.tag is None or checked.tag.is_complete or checked.is_dependent
    return checked.kind != NOTHING and is_whole


def space_contains(outer: int, inner: int) -> bool:
    """Whether a pointer into `inner` converts to one into `outer`."""
    if outer == inner or (outer == GENERIC and inner != CONSTANT):
        return True
    if outer == GLOBAL:
        return inner == GLOBAL_DEVICE or inner == GLOBAL_HOST
    # On AMD GPUs, no address space and address space 0 are the flat one, which holds the numbered.
    is_flat = outer == NO_SPACE or outer == FIRST_NUMBERED_SPACE
    return is_flat and inner - FIRST_NUMBERED_SPACE in (0, 1, 3, 4, 5)


def spaces_overlap(first: int, second: int) -> bool:
    return space_contains(first, second) or space_contains(second, first)
