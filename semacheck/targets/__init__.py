"""GPUs, their features and macros, and the language options."""
