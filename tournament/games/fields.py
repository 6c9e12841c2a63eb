"""The fields that a line names. The engine has no path for a play that it refuses, and yet that play is shown."""

from engine import SEATS, Entry, Position
from tournament.games.geometry import TRACK


def named_legs(position: Position, entry: Entry) -> list[tuple[str, str]]:
    """Each leg's two ends, with goal fields that say whose they are."""
    if not (entry.seat and entry.play):
        return []
    owners = {figure.field: figure.seat for figure in position.figures}
    finished = all(f"{entry.seat}g{number}" in owners for number in range(1, 5))
    own = SEATS[SEATS.index(entry.seat) - 2] if finished else entry.seat

    def in_full(field: str, origin: str) -> str:
        return f"{owners.get(origin, own)}{field}" if field.startswith("g") else field

    if entry.play.action == "start":
        return [(f"{own}0", f"{own}0")]
    return [(in_full(origin, origin), in_full(target, origin)) for origin, target in entry.play.legs]


def way(origin: str, target: str) -> list[str]:
    """The shorter way along the track, and on into a goal."""
    if origin not in TRACK:
        return [origin, target]
    last = target if target in TRACK else f"{target[0]}0"
    first, half = TRACK.index(origin), len(TRACK) // 2
    steps = (TRACK.index(last) - first + half) % len(TRACK) - half
    walked = [TRACK[(first + (step if steps > 0 else -step)) % len(TRACK)] for step in range(abs(steps) + 1)]
    return walked if target == last else walked + [f"{target[:2]}{n}" for n in range(1, int(target[2]) + 1)]
