"""Edit distance, for every "did you mean"."""

from __future__ import annotations

from collections.abc import Iterable


def edit_distance(first: str, second: str, limit: int) -> int:
    """The Levenshtein distance, or `limit + 1` if it is more than `limit`."""
    if abs(len(first) - len(second)) > limit:
        return limit + 1
    row = list(range(len(second) + 1))
    for i in range(len(first)):
        diagonal = row[0]
        best = row[0] = i + 1
        letter = ord(first[i])
        for j in range(len(second)):
            above = row[j + 1]
            cost = diagonal if letter == ord(second[j]) else min(diagonal, min(above, row[j])) + 1
            row[j + 1] = cost
            best = min(best, cost)
            diagonal = above
        if best > limit:
            return limit + 1
    return min(row[-1], limit + 1)


def nearest(word: str, candidates: Iterable[str], limit: int) -> list[str]:
    """All the candidates that are closest to `word`, within `limit` edits."""
    found: list[str] = []
    for candidate in candidates:
        distance = edit_distance(word, candidate, limit)
        if distance < limit:
            found, limit = [candidate], distance
        elif distance == limit and candidate not in found:
            found.append(candidate)
    return found
