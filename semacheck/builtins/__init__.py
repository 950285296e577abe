"""The builtin tables and OpenCL's function library, decoded by name on first use."""
