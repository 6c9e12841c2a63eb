"""The Swiss draw. Its aims, each ahead of all that follow:

1. No rematch and no second bye. Where they cannot be avoided, they are spread evenly over pairs, then over teams.
2. The remaining rounds can still be drawn that way.
3. The bye goes to the lowest-placed team.
4. The sum of the squared point gaps at the tables is least.

The lot decides between draws that are equally good.
"""

from collections.abc import Sequence
from itertools import combinations
from random import Random

from tournament.draw.field import Field
from tournament.draw.interface import Draw, Entrant
from tournament.draw.lookahead import cheapest_with_a_future
from tournament.draw.matching import Costs, Pair, cheapest, in_strict_order
from tournament.draw.neighbours import neighbours

LARGEST_FIELD_TO_LOOK_AHEAD = 20
LOT_BITS = 32


def draw(entrants: Sequence[Entrant], rounds_left: int, rng: Random) -> Draw:
    if not entrants:
        return Draw((), None)
    field = Field(sorted(rng.sample(entrants, len(entrants)), key=lambda team: -team.points))
    small = field.size <= LARGEST_FIELD_TO_LOOK_AHEAD
    repeats = _repeats(field, list(combinations(range(field.size), 2)) if small else neighbours(field))
    costs = _costs(field, repeats, rng)
    pairing = None
    if small:
        fresh = {pair: cost for pair, cost in costs.items() if not repeats[pair]}
        pairing = cheapest_with_a_future(fresh, field.size, rounds_left, rng)
    return field.seat(pairing or cheapest(costs, field.size))


def _repeats(field: Field, pairs: list[Pair]) -> dict[Pair, int]:
    """How often each pair has met. Once all have met, the count starts again, and so does the look-ahead."""
    all_met = all(len(met) == field.size - 1 for met in field.meetings)
    laps = min(min(met.values()) for met in field.meetings) if all_met else 0
    return {(a, b): field.meetings[a][b] - laps for a, b in pairs}


def _costs(field: Field, repeats: dict[Pair, int], rng: Random) -> Costs:
    half_points = [int(2 * team.points) for team in field.teams]
    burdens = [_repeats_so_far(team) for team in field.teams]
    last_rank = max(team.rank for team in field.teams)
    aims = {}
    for (a, b), times in repeats.items():
        if b == field.bye:
            burden, above_last, gap = burdens[a], last_rank - field.teams[a].rank, 0
        else:
            burden, above_last, gap = burdens[a] + burdens[b], 0, half_points[a] - half_points[b]
        # With a lot for each pair one draw is the best, whichever way the matching library breaks its ties.
        aims[a, b] = (times**2, burden if times else 0, above_last, gap**2, rng.getrandbits(LOT_BITS))
    return in_strict_order(aims, field.size)


def _repeats_so_far(team: Entrant) -> int:
    """The rematches and further byes that a team has had."""
    return len(team.opponents) - len(set(team.opponents)) + max(team.byes - 1, 0)
