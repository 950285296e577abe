"""The meaning of a program: the parser calls these functions to build typed nodes."""
