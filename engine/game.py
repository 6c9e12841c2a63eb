"""A game that is being played: it shuffles and deals, accepts only legal plays, and keeps its own log."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from engine.board import SEATS, Seat, partner, winner
from engine.cards import DECK, Card
from engine.course import Course
from engine.entry import DEAL, TIME, Entry
from engine.errors import Illegal
from engine.headers import OF_PLAY, Setup
from engine.judge import judge
from engine.listing import any_play, legal_plays
from engine.log import Log
from engine.play import SHEET, Play, Rules, well_formed
from engine.position import Position, position_of
from engine.referee import check_clock
from engine.spelling import read_card, read_seat, seat_number

if TYPE_CHECKING:
    from random import Random


class Game:
    """Each deal begins with `give` from all four seats. A call that is refused raises Illegal and changes nothing."""

    def __init__(
        self, rng: "Random", rules: Rules = SHEET, *, first: Seat = "a", position: Position | None = None
    ) -> None:
        # By way of the headers, so that a limit which no log can state is refused before the game, not after it.
        self._setup = Setup.of(Setup(read_seat(first), position or Position(), rules).headers())
        self._rng, self._rules, self._board = rng, rules, self._setup.position._board
        self._course = Course(seat_number(first))
        self._stock: list[Card] = []
        self._hands: list[list[Card]] = []
        self._gifts: dict[int, Card] = {}
        self._entries: list[Entry] = []
        self._over = bool(winner(self._board))
        self._deal()

    @property
    def position(self) -> Position:
        return position_of(self._board)

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def deal(self) -> int:
        return self._course.deal

    @property
    def turn(self) -> Seat | None:
        """Who plays next. None once the game is won or aborted."""
        return None if self._over or self._course.turn is None else SEATS[self._course.turn]

    @property
    def to_give(self) -> tuple[Seat, ...]:
        """The seats that have yet to give their partner a card."""
        if self._over or len(self._gifts) == len(SEATS):
            return ()
        return tuple(seat for number, seat in enumerate(SEATS) if number not in self._gifts)

    def hand(self, seat: Seat) -> tuple[Card, ...]:
        return tuple(self._hands[seat_number(seat)])

    def log(self, headers: Mapping[str, str] | None = None) -> Log:
        """The headers that affect play are the game's own, whatever is given."""
        given = {key: value for key, value in Log(headers or {}).headers.items() if key not in OF_PLAY}
        return Log(given | self._setup.headers(), tuple(self._entries))

    def legal_plays(self) -> dict[Play, Position]:
        turn = self.turn
        return legal_plays(self.position, turn, self.hand(turn), self._rules) if turn and not self.to_give else {}

    def give(self, seat: Seat, card: Card) -> None:
        """The cards change hands when all four have chosen, so nobody sees a gift before giving."""
        self._check_not_over()
        number, card = seat_number(seat), read_card(card)
        if number in self._gifts:
            raise Illegal("second-gift", seat=SEATS[number])
        if card not in self._hands[number]:
            raise Illegal("gift-not-dealt", seat=SEATS[number], card=card)
        self._gifts[number] = card
        self._entries.append(Entry("gives", SEATS[number], (card,)))
        if len(self._gifts) == len(SEATS):
            for giver, gift in self._gifts.items():
                self._hands[giver].remove(gift)
                self._hands[partner(giver)].append(gift)

    def play(self, play: Play | str, clock: int | None = None) -> None:
        """`clock` is the seconds since the game began."""
        play = well_formed(play)
        seat = self._seat_on_turn(clock)
        hand = self._hands[seat]
        if play.card not in hand:
            raise Illegal("card-not-held", seat=SEATS[seat], card=play.card)
        after, _ = judge(self._board, seat, play, self._rules)
        if play.action == "idle":
            self._check_no_play(seat, "idle-with-play")
        hand.remove(play.card)
        self._board, self._over = after, bool(winner(after))
        self._end_turn(seat, Entry("play", SEATS[seat], (), play, clock))

    def fold(self, clock: int | None = None) -> None:
        seat = self._seat_on_turn(clock)
        self._check_no_play(seat, "must-move")
        self._hands[seat] = []
        self._end_turn(seat, Entry("fold", SEATS[seat], (), None, clock))

    def abort(self) -> None:
        self._check_not_over()
        self._over = True
        self._entries.append(TIME)

    def _check_not_over(self) -> None:
        if self._over:
            team = winner(self._board)
            raise Illegal("after-win", team=team) if team else Illegal("after-time")

    def _seat_on_turn(self, clock: int | None) -> int:
        self._check_not_over()
        if len(self._gifts) < len(SEATS) or self._course.turn is None:
            raise Illegal("gifts-missing", seat=self.to_give[0])
        if clock is not None:
            if not isinstance(clock, int) or clock < 0:
                raise ValueError(f"The clock counts whole seconds from 0 up, so it cannot show {clock!r}.")
            check_clock(clock, self._rules)
        return self._course.turn

    def _check_no_play(self, seat: int, rule: str) -> None:
        if play := any_play(self._board, seat, self._hands[seat], self._rules):
            raise Illegal(rule, seat=SEATS[seat], play=str(play))

    def _end_turn(self, seat: int, entry: Entry) -> None:
        self._entries.append(entry)
        self._course.end_turn(seat, entry.play is None)
        if self._course.turn is None and not self._over:
            self._deal()

    def _deal(self) -> None:
        self._hands, self._gifts = [[] for _ in SEATS], {}
        if self._over:
            return
        lead = self._course.next_lead
        self._course.begin_deal()
        cards = self._draw(len(SEATS) * self._course.size)
        self._hands = [cards[(seat - lead) % 4 :: 4] for seat in range(4)]
        self._entries += [DEAL, *(Entry("holds", s, tuple(hand)) for s, hand in zip(SEATS, self._hands, strict=True))]

    def _draw(self, count: int) -> list[Card]:
        """The discards are shuffled only when the stock is used up. They are all cards but those just dealt."""
        if len(self._stock) < count:
            discards = list(DECK)
            for card in self._stock:
                discards.remove(card)
            self._rng.shuffle(discards)
            self._stock += discards
        cards, self._stock = self._stock[:count], self._stock[count:]
        return cards
