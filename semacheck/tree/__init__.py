"""Types, the AST, type printing and layout."""
