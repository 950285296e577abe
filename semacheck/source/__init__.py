"""Files, integer locations and the origins of macro tokens."""
