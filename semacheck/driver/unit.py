"""One run of the front end over one file, for all of the targets that can share it."""

from __future__ import annotations

from typing import Final

from semacheck.analysis.emitted import Program
from semacheck.builtins.table import BuiltinTable
from semacheck.checks import function_body
from semacheck.checks.rule import Launches, Subject
from semacheck.checks.rules import RULES
from semacheck.checks.target_features import FeatureCheck
from semacheck.diagnostics.engine import Diagnostic, LimitExceededError
from semacheck.driver.languages import language_of
from semacheck.driver.options import Options
from semacheck.driver.warning_flags import start_diagnostics
from semacheck.lex import tokens as t
from semacheck.lex.keywords import library_keywords
from semacheck.parse import declarations
from semacheck.parse.cursor import Parser
from semacheck.parse.cxx import replay
from semacheck.preprocess import includes
from semacheck.preprocess.hip_headers import CORE
from semacheck.preprocess.preprocessor import COMMAND_LINE, Preprocessor
from semacheck.sema import builtin_calls, lookup, unused
from semacheck.sema.context import Sema
from semacheck.sema.cxx import sides
from semacheck.sema.cxx.state import CxxState
from semacheck.source.embedding import Embedding, in_raw_strings
from semacheck.source.locations import NOWHERE, Sources
from semacheck.source.open_values import OpenValue
from semacheck.targets.gpus import Target
from semacheck.targets.group import TargetGroup
from semacheck.targets.language import Language
from semacheck.tree.declarations import Function

_HOST_MACROS: Final = "#undef __HIP_DEVICE_COMPILE__\n#undef __AMDGCN__\n#undef __AMDGPU__\n"


class Source:
    """A program's text, and where it stands."""

    def __init__(
        self, path: str, text: str, unsaved: dict[str, str], embedding: Embedding | None = None
    ) -> None:
        self.path = path
        self.embedding = embedding or in_raw_strings(text)
        self.text = text if self.embedding is None else self.embedding.text
        self.unsaved = unsaved
        self.language = ""  # If the text so far doesn't tell.


class Unit:
    def __init__(
        self, options: Options, builtins: BuiltinTable, targets: list[Target], source: Source
    ) -> None:
        language = options.input_language or source.language
        is_hip = (language or language_of(source.path, source.text)) == "hip"
        self.source = source
        self.options = options
        self.builtins = builtins
        self.group = TargetGroup(targets)
        self.sources = Sources()
        self.diags = start_diagnostics(self.sources, options)
        lacked = "" if is_hip else self.group.ask(lambda target: target.gpu.lacked_extensions())
        self.language = Language(options.language, lacked, is_hip)
        self.pp = Preprocessor(
            self.diags, self.language, self.group, options.include_path, self._has_builtin
        )
        self.pp.unsaved = source.unsaved
        cxx = CxxState(self.pp.headers, t.Names(library_keywords() if is_hip else {}))
        self.sema = Sema(self.diags, self.language, self.group, builtins, self.pp.is_defined, cxx)
        self.program = Program()
        self.features = FeatureCheck(self.diags, builtins, self.program)
        self.is_complete = False  # Nothing cut the run short.
        self.function_places: dict[Function, tuple[str, int]] = {}
        self._emitted = 0
        self._macro_lines = options.macro_lines
        self._subject: Subject | None = None
        self._is_host_pass = False
        if options.verify_prefixes:
            self.pp.comments = []

    def _has_builtin(self, name: str) -> bool:
        builtin = self.builtins.find(name)
        if builtin is None or not lookup.is_in_language(builtin, self.language):
            return False
        return self.group.ask(lambda target: builtin.is_supported_by(target.features))

    def leave_open(self, macros: dict[str, OpenValue]) -> None:
        """These macros of the command line get their values only when those are needed."""
        lines = self._macro_lines = self._macro_lines.copy()
        for index, line in enumerate(lines):
            if (name := line.split(" ")[1]) in macros:
                self.pp.leave_open(name, index, macros[name])
                lines[index] = ""

    def run(self) -> None:
        """It needs a deep stack."""
        if not includes.is_readable_encoding(self.pp, self.source.path, self.source.text, NOWHERE):
            return
        self._open()
        try:
            if self.options.only_preprocesses:
                while self.pp.next().kind != t.EOF:
                    pass
            elif self.language.is_hip:
                self._parse_hip()
            else:
                self._parse()
        except LimitExceededError:
            self.sema.cxx.depth = 0  # The editor's questions may still have the library read.
            return
        self.is_complete = not self.diags.is_stopped

    @property
    def subject(self) -> Subject:
        if self._subject is None:
            self._subject = Subject(self.pp, self.sema, self.program, self._host_launches)
        return self._subject

    def _host_launches(self) -> Launches:
        """What the file launches when it is read without the macros of the device pass."""
        host = Unit(self.options, self.builtins, [Target("", [], True)], self.source)
        host._is_host_pass = True
        host.run()
        found: Launches = {}
        for loc, kernel in host.sema.cxx.launches:
            found.setdefault(host.sources.position(loc), set()).add(kernel.shown_name)
        return found

    def faults(self) -> list[tuple[Diagnostic, list[Target]]]:
        """All that the run found, and all that holds for only some of the targets that share it."""
        diags, members = self.diags, self.group.members
        found = [(diagnostic, members) for diagnostic in diags.reported]
        before = diags.mark()
        for target in [] if self.options.is_cc1 else members:
            self.features.check_program(self.sema.functions, target)
            found += [(diagnostic, [target]) for diagnostic in diags.take_since(before)]
        for rule in [one for one in RULES if self.is_complete and diags.may_want(one.message)]:
            alike: dict[object, list[Target]] = {}
            for target in members:
                alike.setdefault(rule.question(target), []).append(target)
            for targets in alike.values():
                self.subject.start_over()
                rule.check(self.subject, targets[0])
                found += [(diagnostic, targets) for diagnostic in diags.take_since(before)]
        return found

    def add_named_rules(self) -> None:
        """For -cc1, where our own checks are off unless a flag or a pragma names them."""
        for diagnostic, _ in self.faults()[len(self.diags.reported) :]:
            self.diags.record(diagnostic)

    def _open(self) -> None:
        """The last to be opened is read first."""
        options, pp = self.options, self.pp
        pp.open_main(self.source.path, self.source.text)
        pp.main_file.embedding = self.source.embedding
        if options.preludes:
            pp.open_buffer(
                "<built-in>", "".join(f'#include "{name}"\n' for name in options.preludes), False
            )
        if self.language.is_hip:
            if options.language.includes_hip_wrapper:
                pp.open_hip_macros(CORE)
        elif options.language.includes_header:
            pp.open_library_header()
        if self._is_host_pass:
            pp.open_buffer("<built-in>", _HOST_MACROS, True)
        if self._macro_lines:
            pp.open_buffer(COMMAND_LINE, "\n".join(self._macro_lines) + "\n", False)
        pp.open_buffer("<built-in>", self.language.predefined_macros(), True)

    def _parse(self) -> None:
        s = self.sema
        parser = Parser(self.pp, s, [])
        lookup.declare_implicit_types(s)
        parser.advance()
        follows_clang = self.options.is_cc1 and self.options.generates_code
        while parser.kind != t.EOF:
            declarations.external_declaration(parser)
            builtin_calls.explain_void_calls(s)
            for body in s.finished:
                function_body.check(self.diags, body)
            s.finished.clear()
            if follows_clang:
                self._emit_at_once()
        unused.finish_file(s, self.pp.main_file.start)
        if follows_clang and not self.diags.error_count:
            self._emit_deferred()

    def _parse_hip(self) -> None:
        s = self.sema
        lookup.declare_implicit_types(s)
        replay.FileReader(self.pp, s).read()
        self.diags.said = set()  # The instances of a template share their places.
        for body in s.finished:
            function_body.check(self.diags, body)
        if any(one.cxx is not None and one.cxx.host_references for one in s.functions):
            for function in self.program.reached_from([f for f in s.functions if f.is_external]):
                for loc, decl in [] if function.cxx is None else function.cxx.host_references:
                    sides.report_reference(s, function, decl, loc)
        if self.options.is_cc1 and self.options.generates_code and not self.diags.error_count:
            self._emit_deferred()
        self.diags.said = None

    def _emit_at_once(self) -> None:
        """Clang generates a plain external function right after reading it, unless all is lost."""
        for function in self.sema.functions[self._emitted :]:
            if _is_eager(function) and not self.diags.error_count:
                self.features.check_function(function, self.group.members[0])
        self._emitted = len(self.sema.functions)

    def _emit_deferred(self) -> None:
        self.features.check_program(self.sema.functions, self.group.members[0])


def _is_eager(function: Function) -> bool:
    return function.is_external and not function.is_kernel
