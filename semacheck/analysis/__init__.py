"""Facts about whole functions: control flow, and what the compiler emits."""
