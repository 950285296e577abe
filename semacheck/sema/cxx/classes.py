"""Classes, and the enums of C++."""

from __future__ import annotations

from semacheck.diagnostics import catalogue as d
from semacheck.sema import conversions, tags
from semacheck.sema.context import Sema
from semacheck.sema.cxx import bodies, deduction, instances, scopes
from semacheck.sema.cxx.reading import met_unknown
from semacheck.tree import layout
from semacheck.tree import types as ty
from semacheck.tree.declarations import (
    Attribute,
    Decl,
    Field,
    Function,
    Tag,
    Typedef,
    Unknown,
    details,
)
from semacheck.tree.scopes import CLASS_SCOPE, PROTOTYPE_SCOPE, Scope
from semacheck.tree.types import Type


def new_tag(keyword: str, name: str, loc: int, around: Scope) -> Tag:
    tag = Tag(keyword, name, loc)
    tag.scope = Scope(CLASS_SCOPE, around)
    tag.scope.tag = tag
    if name and keyword != "enum":
        own_name = tag.scope.names[name] = Typedef(name, loc, tag.type)
        own_name.home = tag.scope
    return tag


def name_scope(tag: Tag) -> None:
    is_transparent = not tag.name or (tag.keyword == "enum" and not tag.is_scoped)
    outer = "" if tag.home is None else tag.home.prefix
    scopes.class_scope(tag).prefix = outer if is_transparent else f"{tag.spelling()}::"


def _earlier(s: Sema, scope: Scope, name: str, loc: int, use: int) -> Decl | None:
    if use != tags.REFERENCE:
        return None if scope.tags is None else scope.tags.get(name)
    decl = s.find_tag(name) or scopes.find(s, name, loc, True)
    return decl.type.tag if isinstance(decl, Typedef) and decl.type.tag is not None else decl


def declare(s: Sema, keyword: str, begin: int, name: str, loc: int, use: int) -> Tag | None:
    """None if the name is that of an unknown class."""
    scope = s.scope.declaring
    earlier = _earlier(s, scope, name, loc, use) if name else None
    if isinstance(earlier, (Unknown, Typedef)):
        return None
    if isinstance(earlier, Tag):
        if use != tags.DEFINITION or not (earlier.is_being_defined or earlier.is_defined):
            if use == tags.DEFINITION and {keyword, earlier.keyword} == {"class", "struct"}:
                earlier.keyword = keyword
            return earlier
        s.report(loc, d.err_redefinition, earlier)
        s.report(earlier.loc, d.note_previous_definition)
    while use == tags.REFERENCE and scope.kind in (PROTOTYPE_SCOPE, CLASS_SCOPE) and scope.parent:
        scope = scope.parent.declaring
    tag = new_tag(keyword, name, loc, s.scope)
    tag.begin, tag.parent = begin, s.open_tag
    tag.type.is_dependent = s.cxx.setting.in_pattern
    scopes.place(s, tag, scope)
    name_scope(tag)
    if not name:
        tags.locate(s, tag)
    elif earlier is None:
        scope.tags = scope.tags or {}
        scope.tags[name] = tag
        if name not in scope.names or isinstance(scope.names[name], Unknown):
            scopes.add(s, Typedef(name, loc, tag.type), scope)
            scope.names[name].references = 1
    return tag


def add_base(s: Sema, record: Tag, base: Type, loc: int, is_virtual: bool, access: str) -> None:
    scope = scopes.class_scope(record)
    record.has_unknown_layout = record.has_unknown_layout or is_virtual
    if base.kind != ty.RECORD or base.is_dependent:
        scope.is_open = record.has_unknown_layout = True
    elif conversions.require_complete(s, loc, base, d.err_incomplete_type):
        parent = ty.tag_of(base)
        field = Field("", loc, base.unqualified)
        field.is_base, field.access = True, access
        record.fields.append(field)
        record.bases.append(parent)
        record.is_polymorphic = record.is_polymorphic or parent.is_polymorphic


def enter_fields(s: Sema, record: Tag) -> None:
    """Make the names of fields visible, with those of anonymous members."""
    scope = scopes.class_scope(record)
    for name, path in record.members.items():
        if name not in scope.names or isinstance(scope.names[name], Typedef):
            scope.names[name] = path[-1]
            if len(path) == 1:
                scopes.place(s, path[-1], scope)


def is_plain_data(checked: Type) -> bool:
    """Whether it is surely like a type of C."""
    inner = checked.innermost
    if inner.kind != ty.RECORD:
        return inner.kind <= ty.VECTOR
    tag = ty.tag_of(inner)
    members = [] if tag.scope is None else [*tag.scope.names]
    if tag.constructors or tag.has_unknown_layout or tag.bases:
        return False
    if any(name.startswith("~") or name == "operator=" for name in members):
        return False
    return all(is_plain_data(one.type) and not (one.access or one.default) for one in tag.fields)


def _starts_with(whole: Type, part: Tag) -> bool:
    tag = whole.innermost.tag
    first = [] if tag is None else [one for one in tag.fields if one.offset_bits == 0]
    return tag is part or any(_starts_with(one.type, part) for one in first)


def _parts(field: Field) -> list[Field]:
    return ty.tag_of(field.type).fields[:1] if field.is_base else [field]


def _may_overlap_bases(record: Tag) -> bool:
    """The ABI reuses the padding at the end of some bases, and keeps equal empty ones apart."""
    bases = record.bases.copy()
    first = [field for field in record.fields if field.offset_bits == 0]
    members = [part for one in first for part in _parts(one) if not part.is_base]
    for base in bases:
        last = base.fields[-1] if base.fields else None
        if last is not None and not last.is_base:
            is_padded = last.offset_bits // 8 + layout.size_of(last.type) < base.size
            if is_padded and not is_plain_data(base.type):
                return True
        if any(inner in bases for inner in base.bases):
            return True
        if any(_starts_with(member.type, base) for member in members):
            return True
        bases += base.bases
    return False


def finish(s: Sema, record: Tag) -> None:
    for field in record.fields:
        inner = field.type.innermost
        is_unknown = inner.is_dependent or (inner.tag is not None and inner.tag.has_unknown_layout)
        record.has_unknown_layout = record.has_unknown_layout or is_unknown
        if field.is_base:
            for name, path in ty.tag_of(field.type).members.items():
                record.members.setdefault(name, [field, *path])
    is_odd = (
        record.is_polymorphic or record.has_unknown_alignment or has_unread_members(record.type)
    )
    is_odd = is_odd or (len(record.fields) == 1 and not layout.size_of(record.fields[0].type))
    # The `#pragma pack` that counts for an instance is the one around its template.
    is_odd = is_odd or (s.cxx.setting.is_instance and s.has_packed) or _may_overlap_bases(record)
    record.has_unknown_layout = record.has_unknown_layout or is_odd
    record.is_invalid = False  # Each field knows whether it is.
    if s.open_tag is None:
        bodies.read_members(s)


def finish_enum(s: Sema, enum: Tag) -> None:
    for constant in enum.constants:
        constant.type = ty.UNKNOWN if constant.is_unknown else enum.type
        scopes.place(s, constant, scopes.class_scope(enum))
        constant.access = ""
        if not enum.is_scoped:
            s.scope.declaring.names[constant.name] = constant
    if not enum.has_fixed_type and all(0 <= one.value < 1 << 31 for one in enum.constants):
        enum.integer_type, enum.type.is_signed = ty.INT, True  # That is what it promotes to.


def is_vague(attribute: Attribute) -> bool:
    """Whether an argument of it is not known."""
    is_vague_type = attribute.type is not None and attribute.type.is_dependent
    return is_vague_type or any(one.type is ty.UNKNOWN for one in attribute.arguments)


def is_open(record: Type) -> bool:
    """Whether it may have members or bases that are not known."""
    tag = record.tag
    if tag is None or tag.scope is None:
        return record.is_dependent
    return tag.scope.is_open or any(is_open(base.type) for base in tag.bases)


def has_unread_members(record: Type) -> bool:
    return is_open(record) or scopes.class_scope(ty.tag_of(record)).doubtful is not None


def has_unknown_parts(whole: Type) -> bool:
    """Then nobody can tell how many items of a list it takes."""
    inner = whole.innermost
    if inner.is_dependent or inner.kind != ty.RECORD:
        return inner.is_dependent
    tag = ty.tag_of(inner)
    if has_unread_members(inner):
        return True
    is_opaque = bool(tag.constructors) or not tag.has_unknown_layout
    return not is_opaque and any(has_unknown_parts(field.type) for field in tag.fields)


def is_aggregate(s: Sema, record: Type) -> bool:
    instances.complete(s, record, 0)
    tag = ty.tag_of(record)
    counts_defaulted = s.language.options.cxx_version >= 20
    for constructor in tag.constructors:
        words = set[str]() if constructor.cxx is None else constructor.cxx.words
        if counts_defaulted or "explicit" in words or not {"default", "delete"} & words:
            return False
    return not (tag.is_polymorphic or tag.is_closure or any(field.access for field in tag.fields))


def conversion_functions(s: Sema, record: Type, target: Type, loc: int) -> list[Function]:
    """Those of a class and its bases. A template is deduced from `target`."""
    instances.complete(s, record, loc)
    tag = ty.tag_of(record)
    found: list[Function] = []
    for function in tag.conversions:
        template = None if function.cxx is None else function.cxx.template
        instance: Decl | None = function
        if template is not None:
            matcher = deduction.Matcher(s, template.parameters, False)
            fits = matcher.types(function.type.element.referred, target.referred.unqualified)
            instance = instances.function(s, template, matcher.bindings, loc) if fits else None
        if isinstance(instance, Function):
            bodies.settle_result(s, instance, loc)
            found.append(instance)
    return found + [
        f for base in tag.bases for f in conversion_functions(s, base.type, target, loc)
    ]


def may_take_list(record: Type) -> bool:
    """Whether a constructor's parameter is of an unknown type, as `std::initializer_list` is."""
    return any(
        one.parameters[0].type.referred is ty.UNKNOWN and details(one).required <= 1
        for one in ty.tag_of(record).constructors
        if one.parameters
    )


def converts_explicitly(source: Type) -> bool:
    conversions = [] if source.tag is None else source.tag.conversions
    return any(one.cxx is not None and "explicit" in one.cxx.words for one in conversions)


def note_friend(record: Tag) -> None:
    """A friend may also reach what the class inherits."""
    record.has_friends = True
    for base in record.bases:
        if not base.has_friends:
            note_friend(base)


def check_access(s: Sema, member: Decl, loc: int) -> None:
    owner = member.owning_class
    if not member.access or owner is None or owner.has_friends:
        return
    scope: Scope | None = s.scope
    while scope is not None:
        tag = scope.tag
        if tag is not None and (scopes.base_distance(tag, owner) >= 0 or is_open(tag.type)):
            return
        if tag is not None and tag.template is not None and tag.template is owner.template:
            return
        scope = scope.parent
    is_protected = member.access == "protected"
    s.report(loc, d.err_access, is_protected, member, "", owner.type)
    s.report(member.loc, d.note_access_natural, is_protected, 0)


def known_layout(s: Sema, measured: Type, loc: int) -> bool:
    instances.complete(s, measured, loc)
    inner = measured.innermost
    if inner.is_dependent or (inner.tag is not None and inner.tag.has_unknown_layout):
        met_unknown(s, loc, "the layout of a type")
        return False
    return measured.count != ty.VARIABLE_LENGTH
