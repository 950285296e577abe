"""`#pragma OPENCL EXTENSION`."""

from __future__ import annotations

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.message import quoted
from semacheck.sema.context import Sema
from semacheck.targets.language import known_extensions


def switch(s: Sema, name: str, loc: int, state: str) -> None:
    known = known_extensions().get(name)
    is_declared = name in s.declared_extensions
    if name == "all":
        if state == "disable":
            s.enabled_extensions.clear()
        else:
            s.report(loc, d.warn_pragma_expected_predicate, 1)
    elif state == "begin" or state == "end":
        s.declared_extensions.add(name)
    elif is_declared and name not in s.language.extensions:
        pass
    elif known is None or not known.has_pragma:
        s.report(loc, d.warn_pragma_unknown_extension, quoted(name))
    elif name not in s.language.extensions:
        s.report(loc, d.warn_pragma_unsupported_extension, quoted(name))
    elif s.language.is_core(name):
        s.report(loc, d.warn_pragma_extension_is_core, quoted(name))
    elif state == "enable":
        s.enabled_extensions.add(name)
    else:
        s.enabled_extensions.discard(name)
    s.has_half = s.has_extension("cl_khr_fp16")
