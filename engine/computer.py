"""A computer player for demos and tests. It looks one play ahead, and is shown no hand but its own."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from engine import board as b
from engine.board import BACK_ON_START, FIGURES, FIRST_GOAL, FRESH, LAST_GOAL, ONE_SEAT, PLACES, Board, Seat
from engine.cards import CARDS, STARTS, Card
from engine.game import Game
from engine.listing import may_idle, outcomes
from engine.log import Log
from engine.play import IDLE, SHEET, Move, Play, Rules
from engine.position import Position
from engine.spelling import seat_number

if TYPE_CHECKING:
    from random import Random

# All worths are in steps on the track.
_OUT_OF_THE_NEST = 25
_IN_THE_GOAL = 110
_LOCKED_IN = 15
# Up to here, a 4 backward takes a figure to the door of its goal.
_SHORT_CUT = 4
_KEEPING: dict[Card, int] = dict.fromkeys(CARDS, 0) | {"Joker": 22, "7": 5, "4": 6, "J": 5, "A": 6, "K": 4}
_OWN_TO_OTHERS = 4


class Computer:
    """The generator only breaks ties."""

    def __init__(self, rng: "Random") -> None:
        self._random = rng.random

    def give(self, position: Position, seat: Seat, hand: Sequence[Card]) -> Card:
        """A card to start with if the partner lacks a figure and one can be spared, else the least useful."""
        board, number = position._board, seat_number(seat)
        starters = [card for card in hand if card in STARTS]
        needed = 0 if may_idle(board, number) or len(b.places(board, number)) == FIGURES else 1
        partner_waits = len(b.places(board, b.partner(number))) < FIGURES and not may_idle(board, b.partner(number))
        choice = starters if partner_waits and len(starters) > needed else hand
        return min(choice, key=lambda card: _KEEPING[card] + self._random())

    def choose(self, position: Position, seat: Seat, hand: Sequence[Card], rules: Rules = SHEET) -> Play | None:
        """The best of all legal plays, or None to fold."""
        board, number = position._board, seat_number(seat)
        if b.winner(board):
            return None
        best: tuple[Card, Move] | None = None
        best_worth = float("-inf")
        for card in dict.fromkeys(hand):
            found = outcomes(board, number, card, rules)
            cost = _OWN_TO_OTHERS * _KEEPING[card] + self._random()
            for after in found:
                worth = _worth(after, number) - cost
                if worth > best_worth:
                    best, best_worth = (card, found[after]), worth
        if best:
            return Play(best[0], *best[1])
        # A Jack without effect keeps the other cards in the deal.
        return IDLE if "J" in hand and len(hand) > 1 and may_idle(board, number) else None


def _worth(board: Board, seat: int) -> int:
    ac = _seat_worth(board & ONE_SEAT) + _seat_worth(board >> 2 * PLACES & ONE_SEAT)
    bd = _seat_worth(board >> PLACES & ONE_SEAT) + _seat_worth(board >> 3 * PLACES)
    return _OWN_TO_OTHERS * bd - ac if seat % 2 else _OWN_TO_OTHERS * ac - bd


@lru_cache(maxsize=1 << 14)
def _seat_worth(figures: int) -> int:
    worth, deepest_free = 0, LAST_GOAL
    for place in reversed(b.set_bits(figures)):
        if place == deepest_free >= FIRST_GOAL:
            worth += _IN_THE_GOAL + _LOCKED_IN
            deepest_free -= 1
        elif place >= FIRST_GOAL:
            # A gap behind it in the goal takes a small card to close, and blocks the next figure until then.
            worth += _IN_THE_GOAL - 3 * (deepest_free - place)
        else:
            worth += _OUT_OF_THE_NEST + min(place, BACK_ON_START - 6) + 6 * (place == FRESH) + 4 * (place <= _SHORT_CUT)
    return worth


def simulate(rng: "Random", rules: Rules = SHEET, *, turns: int | None = None) -> Log:
    """A game between four computer players. It is aborted after `turns`, unless it is won by then."""
    game, computer, taken = Game(rng, rules), Computer(rng), 0
    while seat := game.turn:
        if turns is not None and taken >= turns:
            game.abort()
            break
        position = game.position
        for giver in game.to_give:
            game.give(giver, computer.give(position, giver, game.hand(giver)))
        if play := computer.choose(position, seat, game.hand(seat), rules):
            game.play(play)
        else:
            game.fold()
        taken += 1
    return game.log()
