"""Reads a file of HIP, and parses saved tokens again when Sema asks."""

from __future__ import annotations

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

    def argument(self, run: Run) -> Argument:
        return templates.argument(self._in_angles(run))

    def arguments(self, run: Run) -> list[Argument] | None:
        return templates.arguments(self.at(run))

    def initializer(self, run: Run) -> Expr:
        return initializers.initializer(self.at(run))

    def constraint(self, run: Run, subject: Argument | None) -> Expr:
        p = self.at(run)
        if subject is not None:
            return templates.concept_test(p, subject)
        return templates.whole_constraint(p) if run.is_concept else templates.constraint(p)


def parse_file(pp: Preprocessor, s: Sema) -> None:
    diags = s.diags
    before = diags.mark()
    tokens = [pp.next()]
    while tokens[-1].kind != t.EOF and not diags.is_stopped:
        tokens.append(pp.next())
    is_cut_short = diags.is_stopped
    early = diags.take_since(before)
    replayer = s.cxx.parser = TokenReplayer(pp, s)
    library.declare_namespaces(s)
    end = Token(t.EOF, "", tokens[-1].loc, None, False)
    p = replayer.at(Run(tokens[:-1] + [end] * PADDING, 0))
    p.is_main = True
    diags.said = set()
    while p.kind != t.EOF and not is_cut_short:
        declarations.item(p, syntax.IN_FILE)
    bodies.read_wanted(s)
    diags.said = None
    # The preprocessor has run ahead. Its diagnostics go where clang would have given them.
    for diagnostic in diags.take_since(before):
        order = s.sources.order(diagnostic.loc)
        while early and s.sources.order(early[0].loc) <= order:
            diags.record(early.pop(0))
        diags.record(diagnostic)
    for diagnostic in early:
        diags.record(diagnostic)
