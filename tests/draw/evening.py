"""Fields and whole evenings for the draw's tests."""

from collections import Counter
from dataclasses import replace
from decimal import Decimal

from tournament.draw import FORMATS, Draw, Entrant

swiss = FORMATS["swiss"].draw


def field(points, games=(), byes=()):
    """Teams 0, 1, 2, … with these points, ranked by them, after these games and byes."""
    teams = [Entrant(number, 1, Decimal(total), (), byes.count(number)) for number, total in enumerate(points)]
    for a, b in games:
        teams[a] = replace(teams[a], opponents=(*teams[a].opponents, b))
        teams[b] = replace(teams[b], opponents=(*teams[b].opponents, a))
    return ranked(teams)


def ranked(teams):
    ranks = {}
    for rank, points in enumerate(sorted((team.points for team in teams), reverse=True), 1):
        ranks.setdefault(points, rank)
    return [replace(team, rank=ranks[team.points]) for team in teams]


def dog_and_dine(a, b, rng):
    return rng.sample([10 + Decimal(rng.randrange(4)) / 2, rng.randrange(8)], 2)


def win_or_lose(a, b, rng):
    return rng.sample([3, 0], 2)


def favourite_wins(a, b, rng):
    return (3, 0) if a < b else (0, 3)


def all_level(a, b, rng):
    return 1, 1


RESULTS = [dog_and_dine, win_or_lose, favourite_wins, all_level]


def after(teams, draw, result, rng):
    """The field once the drawn round is played."""
    teams = {team.id: team for team in teams}
    for a, b in draw.tables:
        for own, other, earned in zip((a, b), (b, a), result(a, b, rng), strict=True):
            team = teams[own]
            teams[own] = replace(team, points=team.points + earned, opponents=(*team.opponents, other))
    for bye in draw.byes:
        team = teams[bye]
        teams[bye] = replace(team, points=team.points + max(result(0, 1, rng)), byes=team.byes + 1)
    return ranked(list(teams.values()))


def play(size, rounds, result, rng):
    """Each round's entrants, rounds left and draw."""
    teams = field([0] * size)
    for rounds_left in range(rounds, 0, -1):
        draw = swiss(teams, rounds_left, rng)
        yield teams, rounds_left, draw
        teams = after(teams, draw, result, rng)


def pairs(draw):
    """The tables as sets. The bye is a set of one."""
    return frozenset(map(frozenset, [*draw.tables, *([bye] for bye in draw.byes)]))


def meetings(evening):
    return Counter(pair for _, _, draw in evening for pair in pairs(draw))


def troubled(size, rounds, result, rng):
    """Like `play`, but teams leave, come late, and fail to show up. The field never grows beyond `size`."""
    teams = field([0] * max(size - rng.randrange(3), 1))
    for rounds_left in range(rounds, 0, -1):
        draw = swiss(teams, rounds_left, rng)
        yield teams, rounds_left, draw
        if draw.tables and rng.random() < 0.2:
            missed = rng.choice(draw.tables)
            teams = after(teams, Draw((), (rng.choice(missed),)), result, rng)
            draw = replace(draw, tables=tuple(table for table in draw.tables if table != missed))
        teams = after(teams, draw, result, rng)
        if len(teams) > 1 and rng.random() < 0.15:
            teams.remove(rng.choice(teams))
        if len(teams) < size and rng.random() < 0.15:
            teams.append(Entrant(size + rounds_left, 1, Decimal(0), (), 0))
        teams = ranked(teams)
