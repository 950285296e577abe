"""Macros, includes, conditionals and pragmas."""
