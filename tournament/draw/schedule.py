"""A bounded search for several rounds in which no pair occurs twice."""

from collections.abc import Iterable
from random import Random

from tournament.draw.matching import Pair, Pairing

# A search that goes wrong early does not recover, so many short tries find more than one long one.
STEPS_A_TRY = 400


class Search:
    """Finds rounds among the given pairs, and counts its steps so that the caller can stop asking."""

    def __init__(self, size: int, rng: Random) -> None:
        self.everyone = frozenset(range(size))
        self.rng = rng
        self.steps = 0

    def schedule(self, pairs: Iterable[Pair], rounds: int, tries: int) -> list[Pairing] | None:
        """That many full rounds, or None if there are none or the tries ran out."""
        free: list[set[int]] = [set() for _ in self.everyone]
        for a, b in pairs:
            free[a].add(b)
            free[b].add(a)
        if min(map(len, free)) < rounds:
            return None
        for _ in range(tries):
            limit = self.steps + STEPS_A_TRY
            seated = self._seat(free, self.everyone, rounds, limit)
            if seated is not None:
                tables = len(self.everyone) // 2
                return [sorted(seated[first : first + tables]) for first in range(0, len(seated), tables)]
            if self.steps < limit:  # It ended by itself, so it has seen every possibility.
                break
        return None

    def _seat(self, free: list[set[int]], waiting: frozenset[int], rounds: int, limit: int) -> list[Pair] | None:
        """Seat the waiting teams and then the later rounds, always beginning with the team that has least choice."""
        if not waiting:
            waiting, rounds = self.everyone, rounds - 1
        if not rounds:
            return []
        team = min(sorted(waiting), key=lambda place: len(free[place] & waiting))
        opponents = sorted(free[team] & waiting)
        self.rng.shuffle(opponents)
        if waiting == self.everyone and len(opponents) == rounds:
            del opponents[1:]  # It must meet them all, and the order of the rounds does not matter.
        for other in opponents:
            if self.steps >= limit:
                break
            self.steps += 1
            free[team].remove(other)
            free[other].remove(team)
            rest = self._seat(free, waiting - {team, other}, rounds, limit)
            free[team].add(other)
            free[other].add(team)
            if rest is not None:
                return [(min(team, other), max(team, other)), *rest]
        return None
