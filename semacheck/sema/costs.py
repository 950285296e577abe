"""What it costs to convert an argument, when overloads are compared."""

from typing import Final

# Each qualifier that a pointee gains adds 1 to a cost.
EXACT: Final = 0
PROMOTION: Final = 10
CONVERSION: Final = 20
TO_VOID_POINTER: Final = 25
POINTER_TO_BOOL: Final = 29
SPLAT: Final = 30
COMPLEX_AND_REAL: Final = 40
C_ONLY: Final = 50
USER: Final = 50  # By a constructor or a conversion function.
WRONG_POINTER: Final = 60
ELLIPSIS: Final = 70
UNSURE: Final = 80
IMPOSSIBLE: Final = 99

# In C++, a rank is a cost times this, plus a detail that only counts between two references.
SCALE: Final = 16
