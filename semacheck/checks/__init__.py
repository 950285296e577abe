"""Checks that run on finished functions."""
