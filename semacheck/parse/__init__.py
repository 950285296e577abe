"""Recursive descent, with clang's error recovery."""
