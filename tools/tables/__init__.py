"""Rebuilds the checker's tables from what an installed clang reports and does."""
