"""The draw's aims, worked out slowly and without any of its code."""

from collections import Counter
from functools import cache
from itertools import combinations

import networkx

from tests.draw.evening import pairs


def possible_pairs(teams):
    ids = [team.id for team in teams]
    return [frozenset(pair) for pair in (*combinations(ids, 2), *(combinations(ids, 1) if len(ids) % 2 else ()))]


def repeats(teams):
    """Each pair's meetings, beyond those that all pairs have had. Byes count alike."""
    by_id = {team.id: team for team in teams}
    times = {
        pair: by_id[min(pair)].opponents.count(max(pair)) if len(pair) == 2 else by_id[min(pair)].byes
        for pair in possible_pairs(teams)
    }
    least = {kind: min((times[pair] for pair in times if len(pair) == kind), default=0) for kind in (1, 2)}
    return {pair: times[pair] - least[len(pair)] for pair in times}


def aims(teams):
    """What each pair adds to: repeats, repeats for teams that had some before, the bye's height, the gaps."""
    by_id = {team.id: team for team in teams}
    had = {team.id: sum(n - 1 for n in [*Counter(team.opponents).values(), team.byes] if n) for team in teams}
    costs = {}
    for pair, times in repeats(teams).items():
        a, b = by_id[min(pair)], by_id[max(pair)]
        height = len(teams) - a.rank if a is b else 0
        costs[pair] = times**2, sum(had[team] for team in pair) if times else 0, height, 4 * (a.points - b.points) ** 2
    return costs


def score(drawn, costs):
    return tuple(map(sum, zip(*(costs[pair] for pair in drawn), strict=True)))


def best_by_networkx(teams):
    costs = aims(teams)
    graph = networkx.Graph()
    for pair, cost in costs.items():
        weight = sum(int(part) * 10 ** (12 * place) for place, part in enumerate(reversed(cost)))
        graph.add_edge(*[*pair, "bye"][:2], weight=-weight)
    matched = networkx.max_weight_matching(graph, maxcardinality=True)
    return score([frozenset(pair) - {"bye"} for pair in matched], costs)


@cache
def every_round(ids):
    if not ids:
        return [frozenset()]
    first = min(ids)
    partners = [*(ids - {first}), *([first] if len(ids) % 2 else [])]
    starts = [frozenset({first, partner}) for partner in partners]
    return [rest | {start} for start in starts for rest in every_round(ids - start)]


def fills(rounds, wanted):
    """Whether that many of the rounds have no pair in common."""
    return not wanted or any(
        fills([other for other in rounds[place + 1 :] if not other & first], wanted - 1)
        for place, first in enumerate(rounds)
    )


def drawn_and_best_by_brute_force(teams, rounds_left, draw):
    """For the draw and for the best of all: whether it brings a repeat sooner than need be, and its score."""
    costs = aims(teams)
    rounds = every_round(frozenset(team.id for team in teams))
    fresh = [drawn for drawn in rounds if not score(drawn, costs)[0]]
    longest = next((length for length in range(rounds_left) if not fills(fresh, length + 1)), rounds_left)

    def dead_end(drawn):
        return longest > 0 and not (drawn in fresh and fills([f for f in fresh if not f & drawn], longest - 1))

    best = next(drawn for drawn in sorted(rounds, key=lambda drawn: score(drawn, costs)) if not dead_end(drawn))
    return (dead_end(pairs(draw)), score(pairs(draw), costs)), (False, score(best, costs))
