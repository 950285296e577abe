"""Clang's -verify directives, and lit's RUN lines."""
