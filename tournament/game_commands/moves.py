"""topdog moves POSITION SEAT [CARD...] [--json]"""

import json
from collections.abc import Sequence

from engine import CARDS, Position, Unreadable, legal_plays
from tournament.game_commands.console import Console, Refused
from tournament.game_commands.options import Parser, house_rules


def main(arguments: Sequence[str], console: Console) -> int:
    parser = Parser(console)
    parser.add("position", metavar="POSITION")
    parser.add("seat", metavar="SEAT")
    parser.add("cards", nargs="*", default=CARDS, metavar="CARD")
    parser.add("--json", action="store_true")
    parser.add_house_rules()
    # A position that begins with "-" is no option, so "--" is never needed.
    options = parser.parse_intermixed_args([f" {word}" if "/" in word else word for word in arguments if word != "--"])
    try:
        position = Position(options.position.strip())
        plays = legal_plays(position, options.seat, options.cards, house_rules(options))
    except Unreadable as fault:
        raise Refused(fault.explain(console.language)) from fault
    # A Jack without effect stands in for folding, and leads to no new position.
    moves = {play: after for play, after in plays.items() if play.action != "idle"}
    may_idle = len(moves) < len(plays)
    if options.json:
        listed = [{"card": play.card, "play": play.move, "position": str(after)} for play, after in moves.items()]
        console.result(json.dumps({"moves": listed, "idle": may_idle}))
    elif moves:
        width = max(len(str(play)) for play in moves)
        console.result("\n".join(f"{play!s:{width}}   {after}" for play, after in moves.items()))
    elif position.winner:
        console.tell(console.say("over", team=position.winner))
    else:
        console.tell(console.say("may idle" if may_idle else "no play", seat=options.seat))
    return 0
