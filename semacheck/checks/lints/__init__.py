"""The lints. Each file has one: its check, its message, and what `semacheck explain` says."""
