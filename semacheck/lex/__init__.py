"""Tokens, and the lexer that makes them."""
