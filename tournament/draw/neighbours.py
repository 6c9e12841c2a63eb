"""The few pairs that the best Swiss draw of a large field can be made from.

Line the teams up by points. Suppose that a plays b, and a team between them plays elsewhere. Re-pairing those four
teams from left to right never raises the squared gaps, so only a rematch can stand in the way. Each team between a
and b therefore needs an earlier opponent of a or of b as its excuse, or has the bye. That bounds how far apart a and
b are in some best draw, however many teams are level on points.
"""

from tournament.draw.field import Field
from tournament.draw.matching import Pair

# One step to the next team, and one over the team with the bye.
FREE_STEPS = 2


def neighbours(field: Field) -> list[Pair]:
    """Pairs among which a best draw lies. The field must be in order of points."""
    count = len(field.teams)
    reach = count
    while True:
        # An excuse sits at one of the two tables, so it is within reach itself. A shorter reach leaves fewer of them.
        excuses = [sum(b != field.bye and abs(a - b) <= reach for b in field.meetings[a]) for a in range(count)]
        needed = 2 * max(excuses) + FREE_STEPS
        if needed >= reach:
            break
        reach = needed
    pairs = [
        (a, b)
        for a in range(count)
        for b in range(a + 1, min(a + reach + 1, count))
        if b - a <= excuses[a] + excuses[b] + FREE_STEPS
    ]
    if field.bye is not None:
        pairs += [(a, field.bye) for a in range(count)]
    return pairs
