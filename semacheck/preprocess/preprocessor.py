"""The stream of tokens that the parser reads.

Tokens come from a stack of macro expansions, and from a stack of files when that is empty. The
parser pulls them one by one, so that diagnostics and pragmas take effect in source order.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.engine import Diagnostic, Diagnostics
from semacheck.diagnostics.message import Message, quoted
from semacheck.diagnostics.state import WarningState
from semacheck.lex import tokens as t
from semacheck.lex.keywords import keyword_names
from semacheck.lex.lexer import Lexer
from semacheck.lex.tokens import Macro, Name, Token
from semacheck.preprocess import computed, conditions, directives, expansion, open_macros
from semacheck.preprocess.hip_headers import GROUPS_WITH_MACROS, MODEL_NAME, HipHeaders, macro_text
from semacheck.preprocess.search import IncludePath
from semacheck.source.files import SourceFile
from semacheck.source.locations import NOWHERE
from semacheck.source.open_values import OpenValue
from semacheck.targets.data_files import data_text
from semacheck.targets.gpus import target_macro_names
from semacheck.targets.group import TargetGroup
from semacheck.targets.language import Language

COMMAND_LINE: Final = "<command line>"


class Conditional:
    def __init__(self, loc: int, is_taken: bool) -> None:
        self.loc = loc
        self.is_taken = is_taken  # One of its branches was, or is being, read.
        self.has_else = False
        self.skipped: list[tuple[int, int]] = []  # From the end of a directive to the next's `#`.
        self.end = NOWHERE


class OpenFile:
    def __init__(self, lexer: Lexer, folder_index: int) -> None:
        self.lexer = lexer
        self.folder_index = folder_index  # Where #include_next goes on.
        self.conditionals: list[Conditional] = []
        # An include guard is an #ifndef around the whole file.
        self.items_outside_conditionals = 0
        self.guard: Token | None = None
        self.first_definition: Token | None = None
        self.directive_count = 0


class Frame:
    """Tokens to read before any others."""

    def __init__(self, tokens: list[Token], macro: Macro | None, outer: Frame | None) -> None:
        self.tokens = tokens
        self.index = 0
        self.macro = macro
        self.outer = outer


class Preprocessor:
    def __init__(
        self,
        diags: Diagnostics,
        language: Language,
        targets: TargetGroup,
        include_path: IncludePath,
        has_builtin: Callable[[str], bool],
    ) -> None:
        self.diags = diags
        self.sources = diags.sources
        self.language = language
        self.targets = targets
        self.include_path = include_path
        self.has_builtin = has_builtin
        self.names = t.Names(keyword_names(language))
        self.comments: list[tuple[int, str]] | None = None
        self.frame: Frame | None = None
        self.files: list[OpenFile] = []
        self.file = OpenFile(self.lexer_for(self.sources.add_file("", "")), -1)
        self.main_file = self.file.lexer.file
        self.lookahead: Token | None = None
        self.conditionals: list[Conditional] = []  # Those that were met in text that was read.
        self.undefined_tests: list[conditions.Test] = []
        self.unsaved: dict[str, str] = {}
        self.has_named_main_file = False
        self.open_macros: dict[str, open_macros.OpenMacro] = {}
        # To save the state after its includes, the main file ends there until this gives more.
        self.more_text: Callable[[], str] | None = None
        self.before_pause: Callable[[], None] | None = None
        self.header_paths: dict[str, None] = {}
        self.guessed_folders: dict[str, None] = {}  # Those with headers, and on no include path.
        self.once_only: set[str] = set()
        self.guards: dict[str, str] = {}
        self.saved_macros: dict[str, list[Macro | None]] = {}
        self.saved_warnings: list[WarningState] = []
        self.has_library_header = False
        self.headers = HipHeaders()
        self.counter = 0
        self.depth = 0
        self.expanded_tokens = 0
        self.in_arguments = 0
        self.is_after_empty_macro = False
        computed.define_all(self)
        placeholder = Macro(NOWHERE, t.TARGET_MACRO)
        for text in target_macro_names():
            self.name(text).macro = placeholder

    def report(self, loc: int, message: Message, *arguments: object) -> Diagnostic:
        return self.diags.emit(loc, message, arguments)

    def name(self, text: str) -> Name:
        return self.names.of(text)

    def lexer_for(self, file: SourceFile) -> Lexer:
        lexer = Lexer(file, file.text, file.start, self.names, self.diags)
        lexer.comments = self.comments
        lexer.is_cxx = self.language.is_hip
        return lexer

    def lex_scratch(self, text: str) -> list[Token]:
        """The tokens of text that stands in no file."""
        start = self.sources.add_scratch(text)
        lexer = Lexer(self.sources.file_of(start), text, start, self.names, self.diags)
        lexer.is_quiet = True
        lexer.is_cxx = self.language.is_hip
        tokens: list[Token] = []
        while (token := lexer.next()).kind != t.EOF:
            token.starts_line = False
            tokens.append(token)
        return tokens

    def macro_of(self, name: Name) -> Macro | None:
        """A name's macro. The first use of one that depends on the GPU asks the targets."""
        macro = name.macro
        if macro is not None and macro.role == t.TARGET_MACRO:
            macro = name.macro = self._settled(name)
        return macro

    def leave_open(self, text: str, line: int, value: OpenValue) -> None:
        name = self.name(text)
        name.macro = Macro(NOWHERE, t.TARGET_MACRO)
        self.open_macros[text] = open_macros.OpenMacro(name, COMMAND_LINE, line, value)

    def _open_macro(self, name: Name) -> open_macros.OpenMacro | None:
        is_waiting = name.macro is not None and name.macro.role == t.TARGET_MACRO
        return self.open_macros.get(name.text) if is_waiting else None

    def _settled(self, name: Name) -> Macro | None:
        if (open_macro := self._open_macro(name)) is not None:
            return open_macro.settled(self)
        value = self.targets.ask(lambda target: target.macro(name.text, self.language.is_hip))
        return None if value is None else computed.late_macro(self, name, value, "<built-in>", 0)

    def is_defined(self, text: str) -> bool:
        name = self.names.by_text.get(text)
        return name is not None and self.has_macro(name)

    def has_macro(self, name: Name) -> bool:
        return self._open_macro(name) is not None or self.macro_of(name) is not None

    def open(self, file: SourceFile, folder_index: int = -1) -> None:
        """Read `file` next, and go on with the current one after it."""
        self.files.append(self.file)
        self.file = OpenFile(self.lexer_for(file), folder_index)

    def open_main(self, name: str, text: str) -> None:
        file = self.sources.add_file(name, text, NOWHERE, self.language.has_trigraphs)
        self.main_file = file
        self.file = OpenFile(self.lexer_for(file), -1)

    def open_buffer(self, name: str, text: str, is_system: bool) -> None:
        file = self.sources.add_file(name, text)
        file.is_system = is_system
        self.open(file)

    def open_library_header(self) -> None:
        """Read our stand-in for clang's default header, which has the standard types and macros."""
        if not self.has_library_header:
            self.has_library_header = True
            parts = [data_text("builtins", name) for name in ("opencl_macros.h", "opencl_types.h")]
            if not self.language.options.declares_library:  # As clang's full header has it.
                parts.append("#ifdef __opencl_c_images\n#define cl_khr_depth_images\n#endif\n")
            self.open_buffer("<OpenCL library>", "".join(parts), True)

    def open_hip_macros(self, group: str) -> None:
        """Read the macros of one part of the HIP model, unless that has been done."""
        if group not in self.headers.groups:
            self.headers.groups.add(group)
            if group in GROUPS_WITH_MACROS:
                self.open_buffer(MODEL_NAME, macro_text(group), True)

    def push(self, tokens: list[Token], macro: Macro | None = None) -> None:
        self.frame = Frame(tokens, macro, self.frame)
        if macro is not None:
            macro.is_expanding = True

    def next(self) -> Token:
        while True:
            token = self.next_unexpanded()
            name = token.name
            if name is None or name.macro is None or token.never_expands:
                return token
            if not expansion.expand(self, token, name):
                return token

    def next_or_open(self) -> Token:
        """As `next`, for a reader that can deal with an `OpenNumber`."""
        while self.open_macros:
            token = self.next_unexpanded()
            name = token.name
            if name is None or name.macro is None or token.never_expands:
                return token
            open_macro = self._open_macro(name)
            if open_macro is not None and (number := open_macro.as_number(self, token)) is not None:
                return number
            if not expansion.expand(self, token, name):
                return token
        return self.next()

    def _unfinished_frame(self) -> Frame | None:
        frame = self.frame
        while frame is not None and frame.index >= len(frame.tokens):
            if frame.macro is not None:
                frame.macro.is_expanding = False
            frame = self.frame = frame.outer
        return frame

    def next_unexpanded(self) -> Token:
        while True:
            frame = None if self.frame is None else self._unfinished_frame()
            if frame is not None:
                frame.index += 1
                return frame.tokens[frame.index - 1]
            token = self.lookahead
            if token is None:
                token = self.file.lexer.next()
            else:
                self.lookahead = None
            if token.kind == t.HASH and token.starts_line:
                directives.handle(self, token)
            elif token.kind != t.EOF:
                if token.starts_line and not self.file.conditionals:
                    self.file.items_outside_conditionals += 1
                return token
            elif not self.reads_on() and not self._close_file():
                return token

    def is_at_open_parenthesis(self) -> bool:
        frame = self._unfinished_frame()
        if frame is not None:
            return frame.tokens[frame.index].kind == t.L_PAREN
        token = self.lookahead
        if token is None:
            token = self.lookahead = self.file.lexer.next()
        return token.kind == t.L_PAREN

    def reads_on(self) -> bool:
        """At the end of a file: whether it was only a pause."""
        more_text = self.more_text
        if more_text is None or self.files:
            return False
        self.more_text = None
        if self.before_pause is not None:
            self.before_pause()
        self.main_file.extend(more_text(), self.language.has_trigraphs)
        self.file.lexer.follow_file()
        return True

    def _close_file(self) -> bool:
        """Finish the current file, and say whether there is another to return to."""
        file = self.file
        file.lexer.report_oddities(file.lexer.length, False)
        while file.conditionals:
            self.report(file.conditionals.pop().loc, d.err_pp_unterminated_conditional)
        if not self.files or self.in_arguments:
            return False
        guard = file.guard
        if guard is not None and file.items_outside_conditionals == 1:
            if file.lexer.file.name not in self.guards:
                directives.check_header_guard(self, guard, file.first_definition)
            self.guards[file.lexer.file.name] = guard.text
        self.file = self.files.pop()
        return True

    def read_line(self, expanded: bool) -> list[Token]:
        """The rest of a directive. The last token is its end."""
        tokens: list[Token] = []
        while True:
            token = self.next() if expanded else self.next_unexpanded()
            tokens.append(token)
            if token.kind == t.END_OF_DIRECTIVE or token.kind == t.EOF:
                return tokens

    def discard_line(self, last: Token) -> None:
        if last.kind != t.END_OF_DIRECTIVE and last.kind != t.EOF:
            self.read_line(False)

    def expect_end(self, directive: str, expanded: bool = False) -> None:
        token = self.next() if expanded else self.next_unexpanded()
        if token.kind != t.END_OF_DIRECTIVE:
            warning = self.report(token.loc, d.ext_pp_extra_tokens_at_eol, directive)
            warning.insert(max(token.loc, NOWHERE), "//")
            self.discard_line(token)

    def note_definition(self, macro: Macro, name: str) -> None:
        self.report(macro.loc, d.note_macro_here, quoted(name))
