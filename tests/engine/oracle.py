"""The rules once more, slow and step by step. It shares no code with the engine, and tries every order of a 7.

A state is a frozenset of (seat, field, fresh). A track field is 0 to 63, and a goal field is "g1" to "g4".
"""

from functools import lru_cache

SEATS = "abcd"
VALUES = {"A": [1, 11], "K": [13], "Q": [12], "4": [4, -4]} | {str(n): [n] for n in (2, 3, 5, 6, 8, 9, 10)}


def name(field):
    return field if isinstance(field, str) else f"{SEATS[field // 16]}{field % 16}"


def text(state):
    def advance(figure):
        seat, field, fresh = figure
        return 0 if fresh else 64 + int(field[1]) if isinstance(field, str) else (field - 16 * seat) % 64 or 64

    return " / ".join(
        " ".join(name(f[1]) + "*" * f[2] for f in sorted(state, key=advance) if f[0] == seat) or "-"
        for seat in range(4)
    )


def finished(state, seat):
    return sum(s == seat and isinstance(field, str) for s, field, _ in state) == 4


def won(state):
    return any(finished(state, seat) and finished(state, seat + 2) for seat in (0, 1))


def own(state, seat):
    return (seat + 2) % 4 if finished(state, seat) else seat


def steps_from(state, figure, direction):
    """Where one step takes a figure that has been lifted off the board."""
    seat, field, fresh = figure
    if isinstance(field, str):
        fields = [f"g{int(field[1]) + 1}"] if direction > 0 and field != "g4" else []
    else:
        fields = [(field + direction) % 64] + ["g1"] * (field == 16 * seat and not fresh and direction > 0)
    for target in fields:
        if isinstance(target, str):
            blocked = (seat, target, False) in state
        else:
            blocked = any(f == target and is_fresh for _, f, is_fresh in state)
        if not blocked:
            yield seat, target, False


def put(state, figure):
    return frozenset(f for f in state if isinstance(f[1], str) or f[1] != figure[1]) | {figure}


def walks(state, figure, value):
    rest, reached = state - {figure}, [figure]
    for _ in range(abs(value)):
        reached = [step for f in reached for step in steps_from(rest, f, 1 if value > 0 else -1)]
    return {put(rest, f) for f in reached}


@lru_cache(maxsize=1)
def sevens(state, seat, canadian):
    states = {state}
    for _ in range(7):
        states = {
            after
            for s in states
            for figure in s
            if figure[0] == own(s, seat) or (canadian and figure[0] % 2 == seat % 2)
            for after in walks(s, figure, 1)
        }
    return states


def results(state, seat, card, rules):
    if won(state):
        return set()
    if card == "Joker":
        found = set().union(*(results(state, seat, other, rules) for other in (*VALUES, "7", "J")))
        return {s for s in found if not (rules.no_joker_finish and won(s))}
    if card == "7":
        return sevens(state, seat, rules.canadian_seven)
    me = own(state, seat)
    mine = [f for f in state if f[0] == me]
    if card == "J":
        loose = [f for f in state if not f[2] and not isinstance(f[1], str)]
        pairs = [(x, y) for x in loose for y in loose if x[0] == me != y[0]]
        return {state - {x, y} | {(x[0], y[1], False), (y[0], x[1], False)} for x, y in pairs}
    found = {after for figure in mine for value in VALUES[card] for after in walks(state, figure, value)}
    if card in "AK" and len(mine) < 4 and (me, 16 * me, True) not in state:
        found.add(put(state, (me, 16 * me, True)))
    return found
