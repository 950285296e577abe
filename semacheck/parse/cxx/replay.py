"""Reads a file of HIP, and parses saved tokens again when Sema asks."""

from __future__ import annotations

from semacheck.diagnostics.engine import Diagnostic
from semacheck.lex import tokens as t
from semacheck.lex.lexer import Lexer
from semacheck.lex.tokens import Token
from semacheck.parse import declarators, initializers
from semacheck.parse.cursor import PADDING, Parser
from semacheck.parse.cxx import classes, declarations, functions, lambdas, namespaces, templates
from semacheck.preprocess.hip_headers import MODEL_NAME
from semacheck.preprocess.preprocessor import Preprocessor
from semacheck.sema import declarators as syntax
from semacheck.sema.context import Sema
from semacheck.sema.cxx import bodies, library
from semacheck.sema.cxx.state import Replayer
from semacheck.sema.declarators import Declarator, Specifiers
from semacheck.tree.declarations import Decl, Function, Tag
from semacheck.tree.expressions import Expr
from semacheck.tree.templates import Argument, Run
from semacheck.tree.types import Type


class TokenReplayer(Replayer):
    def __init__(self, pp: Preprocessor, s: Sema) -> None:
        self._pp = pp
        self._s = s

    def at(self, run: Run) -> Parser:
        p = Parser(self._pp, self._s, run.tokens)
        p.seek(run.start)
        return p

    def library_text(self, text: str) -> None:
        pp = self._pp
        file = pp.sources.add_file(MODEL_NAME, text)
        file.is_system = True
        lexer = Lexer(file, file.text, file.start, self._s.cxx.library_names, pp.diags)
        tokens: list[Token] = [lexer.next()]
        while tokens[-1].kind != t.EOF:
            tokens.append(lexer.next())
        declarations.sequence(self.at(Run(tokens + tokens[-1:] * PADDING, 0)), syntax.IN_FILE)

    def declaration(self, run: Run) -> None:
        declarations.item(self.at(run), syntax.IN_FILE)

    def instance(self, run: Run) -> Decl | None:
        p = self.at(run)
        return lambdas.call_operator(p) if run.is_lambda else declarations.instance(p)

    def class_body(self, run: Run, tag: Tag) -> None:
        classes.class_body(self.at(run), tag, [])

    def function_body(self, run: Run, function: Function) -> None:
        functions.body(self.at(run), function, run)

    def type_name(self, run: Run) -> Type:
        p = self._in_angles(run)
        return declarators.type_name(p)

    def aliased_type(self, run: Run) -> Type:
        declarator = Declarator(Specifiers(0), syntax.IN_BLOCK, 0)
        return namespaces.aliased_type(self.at(run), declarator)

    def _in_angles(self, run: Run) -> Parser:
        p = self.at(run)
        p.angle_level = 0
        return p

    def argument(self, run: Run, is_value: bool) -> Argument:
        p = self._in_angles(run)
        return templates.value(p) if is_value else templates.argument(p)

    def arguments(self, run: Run) -> list[Argument] | None:
        return templates.arguments(self.at(run))

    def initializer(self, run: Run) -> Expr:
        return initializers.initializer(self.at(run))

    def constraint(self, run: Run, subject: Argument | None) -> Expr:
        p = self.at(run)
        if subject is not None:
            return templates.concept_test(p, subject)
        return templates.whole_constraint(p) if run.is_concept else templates.constraint(p)


class FileReader:
    """The preprocessor runs ahead of the parser, which needs to jump about in the tokens."""

    def __init__(self, pp: Preprocessor, s: Sema) -> None:
        self._pp = pp
        self._s = s
        self._replayer = s.cxx.parser = TokenReplayer(pp, s)
        self._tokens: list[Token] = []
        self._parsed = 0
        self._before = s.diags.mark()
        self._early: list[Diagnostic] = []  # The preprocessor's.
        self._delayed: dict[Diagnostic, int] = {}  # The token that each of those came with.
        self._late: list[Diagnostic] = []
        self._said: set[tuple[int, str]] = set()
        library.declare_namespaces(s)
        pp.before_pause = self._parse_headers

    def _parse_headers(self) -> None:
        tokens = self._tokens
        depth = sum([(one.kind == t.L_BRACE) - (one.kind == t.R_BRACE) for one in tokens])
        is_whole = depth == 0 and bool(tokens) and tokens[-1].kind in (t.SEMI, t.R_BRACE)
        if is_whole and not self._s.diags.is_stopped:
            self._parse(tokens[-1].loc, False)
            del tokens[self._parsed :]

    def _parse(self, end: int, is_last: bool) -> None:
        diags, start = self._s.diags, self._parsed
        is_cut_short = diags.is_stopped
        self._early += diags.take_since(self._before)
        self._parsed = len(self._tokens)
        self._tokens += [Token(t.EOF, "", end, None, False)] * PADDING
        p = self._replayer.at(Run(self._tokens, start))
        p.is_main = True
        diags.said = self._said
        try:
            while p.kind != t.EOF and not is_cut_short:
                declarations.item(p, syntax.IN_FILE)
            if is_last:
                bodies.read_wanted(self._s)
        finally:
            diags.said = None
            self._late += diags.take_since(self._before)

    def read(self) -> None:
        pp, diags, known = self._pp, self._s.diags, 0
        try:
            while (token := pp.next()).kind != t.EOF and not diags.is_stopped:
                self._tokens.append(token)
                if len(diags.reported) != known:
                    self._delayed |= dict.fromkeys(diags.reported[known:], token.loc)
                    known = len(diags.reported)
            self._parse(token.loc, True)
        finally:
            self._record()

    def _due(self, early: Diagnostic) -> list[int]:
        """A fault in a macro's arguments comes before the parser sees the macro's name."""
        return min(map(self._s.sources.order, (early.loc, self._delayed.get(early, early.loc))))

    def _record(self) -> None:
        """The preprocessor's diagnostics go where clang would have given them."""
        diags, order = self._s.diags, self._s.sources.order
        early = (self._early + diags.take_since(self._before))[::-1]
        for diagnostic in self._late:
            while early and self._due(early[-1]) <= order(diagnostic.loc):
                diags.record(early.pop())
            diags.record(diagnostic)
        while early:
            diags.record(early.pop())
