"""The bracket of the finals. Seeds count from 0, the best."""

from collections.abc import Sequence
from itertools import combinations


def rounds_for(teams: int) -> int:
    return max(teams - 1, 0).bit_length()


def leaves(teams: int) -> list[int]:
    """The seeds from the top of the bracket to its foot. Neighbours meet, and a seed that no team has is a bye."""
    order = [0]
    while len(order) < teams:
        order = [seed for better in order for seed in (better, 2 * len(order) - 1 - better)]
    return order


def apart(qualified: Sequence[tuple[int, int]]) -> list[int]:
    """Seeds the teams so that those of one group meet as late as they can.

    It takes each team's group and its place there, best team first, and gives their indexes in the order of the
    seeds. Only teams on the same place change seeds, and no bye changes hands.
    """
    count = len(qualified)
    leaf = {seed: position for position, seed in enumerate(leaves(count))}
    byes, rounds = len(leaf) - count, rounds_for(count)
    seeded = list(range(count))

    def closeness(seed: int) -> int:
        """A meeting in one round weighs more than any number in the next."""
        group = qualified[seeded[seed]][0]
        others = (other for other in range(count) if other != seed and qualified[seeded[other]][0] == group)
        return sum(int((count * count) ** (rounds - (leaf[seed] ^ leaf[other]).bit_length())) for other in others)

    swappable = [
        (a, b)
        for a, b in combinations(range(count), 2)
        if qualified[a][1] == qualified[b][1] and (a < byes) == (b < byes)
    ]
    improved = True
    while improved:
        improved = False
        # From the worst seeds up, so that the best keep theirs where they can.
        for a, b in reversed(swappable):
            before = closeness(a) + closeness(b)
            seeded[a], seeded[b] = seeded[b], seeded[a]
            if closeness(a) + closeness(b) < before:
                improved = True
            else:
                seeded[a], seeded[b] = seeded[b], seeded[a]
    return seeded
