"""topdog simulate --games N --seed N --output DIR"""

import argparse
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from engine import simulate
from tournament.game_commands.console import Console, Refused
from tournament.game_commands.options import Parser, house_rules

MOST_GAMES = 100_000
# An earlier simulation may be replaced, but never a game that somebody wrote down.
_MARK = b"event: Simulation\nseed: "


def main(arguments: Sequence[str], console: Console) -> int:
    parser, say = Parser(console), console.say
    parser.add("--games", required=True, type=parser.whole_number(1, MOST_GAMES), metavar="N")
    parser.add("--seed", required=True, type=int, metavar="N")
    parser.add("--output", required=True, type=Path, metavar="DIR")
    parser.add("--abort-after", type=parser.whole_number(0, 100_000), metavar="TURNS")
    parser.add_house_rules()
    options = parser.parse_args(arguments)
    try:
        options.output.mkdir(parents=True, exist_ok=True)
        # The logs get their names only when all are there, so a run that is broken off leaves none.
        with tempfile.TemporaryDirectory(prefix=".simulate-", dir=options.output) as draft:
            turns = sum(
                _write(number, Path(draft), options, console) for number in console.counted(range(options.games))
            )
            for path in sorted(Path(draft).iterdir()):
                path.replace(options.output / path.name)
    except OSError as error:
        raise Refused(say("cannot write", folder=options.output, cause=console.cause(error))) from error
    console.tell(say("written", games=options.games, turns=turns, folder=options.output))
    return 0


def _write(index: int, draft: Path, options: argparse.Namespace, console: Console) -> int:
    """Returns the game's turns. Each game has a generator of its own, so it does not depend on how many there are."""
    number = index + 1
    log = simulate(Random(f"{options.seed} {number}"), house_rules(options), turns=options.abort_after)
    log = replace(log, headers={"event": "Simulation", "seed": str(options.seed), "game": str(number), **log.headers})
    name, data = f"game-{number:04}.dog", str(log).encode("utf-8")
    taken = options.output / name
    if taken.exists() and not (taken.is_file() and taken.read_bytes().startswith(_MARK)):
        raise Refused(console.say("name taken", path=taken))
    (draft / name).write_bytes(data)
    return sum(entry.kind in ("play", "fold") for entry in log.entries)
