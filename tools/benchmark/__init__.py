"""Times the installed checker beside clang, as whole processes."""
