"""What a command line asks of a check."""

from __future__ import annotations

from semacheck.preprocess.search import IncludePath
from semacheck.targets.gpus import DEFAULT_TARGETS, Target, expand_family
from semacheck.targets.language import LanguageOptions


class Options:
    def __init__(self, is_cc1: bool) -> None:
        self.is_cc1 = is_cc1  # Behave as `clang -cc1` does, and add nothing.
        self.inputs: list[str] = []
        self.words: list[str] = []  # The command line without the inputs.
        self.input_language = ""
        self.language = LanguageOptions()
        self.target_names: list[str] = []
        self.feature_switches: list[str] = []
        self.stock_clang = False
        self.builtin_tables: list[str] = []
        self.include_path = IncludePath()
        self.macro_lines: list[str] = []
        self.preludes: list[str] = []
        self.warning_flags: list[str] = []
        self.error_limit = 0
        self.backtrace_limit = 6
        self.shows_source = True
        self.shows_flags = True
        self.generates_code = not is_cc1
        self.only_preprocesses = False
        self.verify_prefixes: list[str] = []
        self.unverified_levels: list[str] = []

    def add_driver_defaults(self) -> None:
        """What clang's driver passes to its front end unasked."""
        language = self.language
        language.includes_header = language.declares_library = language.passes_for_gcc = True
        language.includes_hip_wrapper = True

    def targets(self) -> list[Target]:
        names = self.target_names or ([""] if self.is_cc1 else list(DEFAULT_TARGETS))
        targets = [
            Target(gpu, self.feature_switches, self.stock_clang)
            for name in names
            for gpu in expand_family(name)
        ]
        return list({target.name: target for target in targets}.values())
