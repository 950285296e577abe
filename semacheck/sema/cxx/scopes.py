"""Name lookup through blocks, classes, namespaces and the namespaces of arguments."""

from __future__ import annotations

from semacheck.sema import lookup
from semacheck.sema.context import Sema
from semacheck.sema.cxx import instances, library
from semacheck.sema.cxx.state import NO_HORIZON
from semacheck.tree import types as ty
from semacheck.tree.declarations import Decl, Function, Namespace, Overloads, Tag, Typedef, Unknown
from semacheck.tree.expressions import Expr
from semacheck.tree.scopes import FILE_SCOPE, Scope
from semacheck.tree.templates import Pack, Template, flattened
from semacheck.tree.types import Type


def functions_of(decl: Decl | None) -> list[Function]:
    if isinstance(decl, Overloads):
        return decl.functions
    return [decl] if isinstance(decl, Function) else []


def joined(first: Decl | None, second: Decl | None) -> Decl | None:
    """Functions add up. Otherwise the first hides the second."""
    known = functions_of(first)
    if first is None or not known:
        return first or second
    extra = [function for function in functions_of(second) if function not in known]
    is_open = isinstance(second, Unknown) or (isinstance(second, Overloads) and second.is_open)
    if not extra and not is_open:
        return first
    both = Overloads(first.name, known + extra)
    both.is_open = is_open or (isinstance(first, Overloads) and first.is_open)
    both.position, both.home = first.position, first.home
    return both


def place(s: Sema, decl: Decl, scope: Scope) -> None:
    """Note where `decl` is declared."""
    decl.home = scope
    decl.position = s.cxx.position
    decl.access = s.access if scope.tag is not None else ""


def add(s: Sema, decl: Decl, scope: Scope) -> None:
    place(s, decl, scope)
    scope.names[decl.name] = decl


def _own(s: Sema, scope: Scope, name: str, horizon: int) -> Decl | None:
    decl = scope.names.get(name)
    if decl is not None and scope.kind == FILE_SCOPE and decl.position > horizon:
        decl = None
    if scope.doubtful is not None and name in scope.doubtful and functions_of(decl):
        decl = joined(decl, unread(name, 0))
    if scope.library is not None and (decl is None or functions_of(decl)):
        return joined(decl, library.find(s, scope.library, name))
    if decl is None and scope.tag is not None:
        for base in scope.tag.bases:
            decl = joined(decl, _own(s, class_scope(base), name, horizon))
    return decl


def _with_imports(scope: Scope) -> list[Scope]:
    reached = [scope]
    for importer in reached:
        reached += [inner for inner in importer.imports or [] if inner not in reached]
    return reached


def _imported(s: Sema, scope: Scope, name: str, horizon: int) -> Decl | None:
    found: Decl | None = None
    for namespace in _with_imports(scope)[1:]:
        found = joined(found, _own(s, namespace, name, horizon))
    return found


def _encloses(outer: Scope, inner: Scope | None) -> bool:
    while inner is not None and inner is not outer:
        inner = inner.parent
    return inner is not None


def _may_qualify(decl: Decl | None) -> bool:
    return isinstance(decl, (Namespace, Typedef, Template, Pack, Unknown))


def find(s: Sema, name: str, loc: int, as_qualifier: bool = False) -> Decl | None:
    """What an unqualified name stands for. None only if it is surely undeclared."""
    horizon = s.cxx.setting.horizon
    used: list[Scope] = []  # Their names count as those of the namespace that holds both.
    scope: Scope | None = s.scope
    is_hidden = False  # Something unread may have declared the name further in.
    while scope is not None:
        decl = _own(s, scope, name, horizon)
        if as_qualifier and not _may_qualify(decl):
            hidden = (scope.tags or {}).get(name)
            decl = None if hidden is None else Typedef(name, loc, hidden.type)
        if scope.imports is not None:
            used += _with_imports(scope)[1:]
        for namespace in used:
            if _encloses(scope, namespace):
                other = _own(s, namespace, name, horizon)
                decl = joined(decl, other if not as_qualifier or _may_qualify(other) else None)
        if decl is not None:
            is_open = is_hidden and scope.kind == FILE_SCOPE and bool(functions_of(decl))
            return joined(decl, unread(name, loc)) if is_open else decl
        is_hidden = is_hidden or (scope.doubtful is not None and name in scope.doubtful)
        scope = scope.parent
    return lookup.find_implicit(s, name) or _undeclared(s, name, loc)


def find_operator(s: Sema, name: str) -> Decl | None:
    """The operator functions that are visible here and are no members."""
    found: Decl | None = None
    scope: Scope | None = s.scope
    while scope is not None:
        if scope.tag is None:
            found = joined(found, _own(s, scope, name, s.cxx.setting.horizon))
        if scope.imports is not None:
            found = joined(found, _imported(s, scope, name, s.cxx.setting.horizon))
        scope = scope.parent
    return found


def unread(name: str, loc: int) -> Decl:
    return Unknown(name, loc, f"'{name}' may be declared by code that was not understood")


def _maybe_in(s: Sema, scope: Scope, name: str, loc: int) -> Decl | None:
    for inner in _with_imports(scope):
        if inner.is_open or (inner.doubtful is not None and name in inner.doubtful):
            return unread(name, loc)
        if inner.library is not None:
            decl = library.unmodelled(s, inner.prefix, name, loc)
            if decl is not None:
                return decl
        for base in [] if inner.tag is None else inner.tag.bases:
            if (decl := _maybe_in(s, class_scope(base), name, loc)) is not None:
                return decl
    return None


def _undeclared(s: Sema, name: str, loc: int) -> Decl | None:
    scope: Scope | None = s.scope
    while scope is not None:
        decl = _maybe_in(s, scope, name, loc)
        if decl is not None:
            return decl
        scope = scope.parent
    setting = s.cxx.setting
    return unread(name, loc) if setting.is_muted and not setting.is_probe else None


def find_in(s: Sema, scope: Scope, name: str, loc: int) -> Decl | None:
    """A member of a namespace, a class or an enum."""
    decl = _own(s, scope, name, NO_HORIZON)
    if scope.imports is not None:
        decl = joined(decl, _imported(s, scope, name, NO_HORIZON))
    if decl is None and scope is s.file_scope:
        decl = lookup.find_implicit(s, name)
    if decl is None and scope.kind == FILE_SCOPE and s.cxx.headers.may_declare(scope.prefix + name):
        return library.unmodelled(s, scope.prefix, name, loc)
    return decl or _maybe_in(s, scope, name, loc)


def class_scope(tag: Tag) -> Scope:
    assert tag.scope is not None
    return tag.scope


def member_of(s: Sema, record: Type, name: str, loc: int) -> Decl | None:
    instances.complete(s, record, loc)
    return find_in(s, class_scope(ty.tag_of(record)), name, loc)


def namespace_around(scope: Scope) -> Scope:
    while scope.kind != FILE_SCOPE and scope.parent is not None:
        scope = scope.parent
    outer = scope.parent
    return outer if outer is not None and outer.library is scope else scope


def _associate(given: Type, tags: list[Tag]) -> None:
    while given.kind in (ty.POINTER, ty.ARRAY, ty.REFERENCE):
        given = given.element
    for part in [] if given.signature is None else [given.element, *given.signature.parameters]:
        _associate(part, tags)
    tag = given.tag
    if tag is not None and tag not in tags:
        tags.append(tag)
        for base in tag.bases:
            _associate(base.type, tags)
        for argument in flattened(tag.arguments):
            _associate(argument.type, tags)
        if (outer := tag.owning_class) is not None:
            _associate(outer.type, tags)


def with_associated(s: Sema, found: Decl | None, name: str, arguments: list[Expr]) -> Decl | None:
    """`found`, and the functions of that name that lie beside the arguments' classes."""
    tags: list[Tag] = []
    for argument in arguments:
        instances.complete(s, argument.type, argument.loc)
        _associate(argument.type, tags)
    for tag in tags:
        if name in tag.friends:
            found = joined(found, Overloads(name, tag.friends[name]))
        if tag.home is not None:
            namespace = namespace_around(tag.home)
            while namespace.parent is not None and namespace.prefix == namespace.parent.prefix:
                namespace = namespace.parent  # An inline namespace is part of the one around it.
            is_there = any(name in inner.names for inner in _with_imports(namespace))
            decl = find_in(s, namespace, name, 0) if is_there else None
            if decl is None and namespace.library is not None:
                decl = library.find(s, namespace.library, name)
            found = joined(found, decl) if functions_of(decl) else found
    return found


def visible_names(s: Sema) -> list[str]:
    names: list[str] = []
    scope: Scope | None = s.scope
    while scope is not None:
        for inner in _with_imports(scope):
            names += inner.names
            names += [] if inner.tag is None else inner.tag.members
        scope = scope.parent
    return names


def enclosing_method(s: Sema) -> Function | None:
    """The innermost function that is no lambda."""
    scope: Scope | None = s.scope
    while scope is not None:
        function = scope.function
        if function is not None and not (function.cxx is not None and function.cxx.is_lambda):
            return function
        scope = scope.parent
    return None


def base_distance(derived: Tag, base: Tag) -> int:
    """How many steps up `base` is, or -1."""
    if derived is base:
        return 0
    steps = [step for parent in derived.bases if (step := base_distance(parent, base)) >= 0]
    return min(steps) + 1 if steps else -1
