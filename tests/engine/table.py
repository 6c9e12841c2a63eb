"""Short ways to ask the engine, for tests that read like the rule sheet."""

import pytest

from engine import Illegal, Position, Rules, apply, check, legal_plays


def after(position, line, **rules):
    return str(apply(Position(position), line[0], line[2:], Rules(**rules)).position)


def refusal(position, line, **rules):
    with pytest.raises(Illegal) as caught:
        after(position, line, **rules)
    assert caught.value.explain("de") != caught.value.explain("en")
    return caught.value.rule


def moves(position, seat, cards, **rules):
    return {play.move for play in legal_plays(Position(position), seat, cards, Rules(**rules))}


def checked(*lines):
    """Lines may also be joined by " | "."""
    return check("\n".join(lines).replace(" | ", "\n"))


def fault(*lines):
    verdict = checked(*lines)
    assert verdict.fault.explain("de").startswith(f"Zeile {verdict.fault.line}: ")
    assert verdict.fault.explain("en").startswith(f"Line {verdict.fault.line}: ")
    return verdict.status, verdict.fault.line, verdict.fault.rule


def folded_deal(number):
    """Four folds, in the order of that deal."""
    return " | ".join(f"{'abcd'[(number - 1 + seat) % 4]} fold" for seat in range(4))
