"""Builtins that the target lacks. Clang finds these only while it generates code."""

from __future__ import annotations

from semacheck.analysis.emitted import Program
from semacheck.builtins.advice import explain_missing
from semacheck.builtins.backend import backend
from semacheck.builtins.rows import Builtin
from semacheck.builtins.table import BuiltinTable
from semacheck.diagnostics import catalogue as d
from semacheck.diagnostics.engine import Diagnostics
from semacheck.targets.gpus import Target
from semacheck.tree.declarations import Function
from semacheck.tree.expressions import Call


class FeatureCheck:
    def __init__(self, diags: Diagnostics, builtins: BuiltinTable, program: Program) -> None:
        self._diags = diags
        self._builtins = builtins
        self._program = program

    def _builtin_of(self, call: Call) -> Builtin:
        builtin = None if call.function is None else self._builtins.find(call.function.name)
        assert builtin is not None
        return builtin

    def uncompilable_calls(self, function: Function, target: Target) -> list[Call]:
        """With those that only the back end rejects."""
        calls = [] if function.target_attribute else function.gated_calls
        gaps = [call for call in calls if backend().lacks(call.table_name, target)]
        return self.unsupported_calls(function, target) + gaps

    def unsupported_calls(self, function: Function, target: Target) -> list[Call]:
        """Whether or not they become code."""
        if not function.gated_calls:
            return []
        features = target.features_under(function.target_attribute)
        return [
            c for c in function.gated_calls if not self._builtin_of(c).is_supported_by(features)
        ]

    def check_function(self, function: Function, target: Target) -> None:
        unsupported = set(self.unsupported_calls(function, target))
        if unsupported:
            for call in self._program.code_of(function).calls:
                if call in unsupported:
                    builtin = self._builtin_of(call)
                    message = d.err_builtin_needs_feature
                    error = self._diags.report(call.begin, message, call.function, builtin.features)
                    error.help = explain_missing(builtin, self._builtins)
                    error.functions.append(function)

    def faulty_calls(self, functions: list[Function], target: Target) -> list[Call]:
        if not any(self.uncompilable_calls(function, target) for function in functions):
            return []
        return [
            call
            for function in self._program.reached_from([f for f in functions if f.is_external])
            for call in self.uncompilable_calls(function, target)
            if call in self._program.code_of(function).calls
        ]

    def check_program(self, functions: list[Function], target: Target) -> None:
        """Every function that becomes code."""
        if any(self.unsupported_calls(function, target) for function in functions):
            for function in self._program.reached_from([f for f in functions if f.is_external]):
                self.check_function(function, target)
