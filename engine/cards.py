"""The cards, after "Kartenwerte" and "Spielverlauf" on the Dog & Dine rule sheet."""

from typing import Literal, get_args

Card = Literal["A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2", "Joker"]
CARDS: tuple[Card, ...] = get_args(Card)

# How far a card takes one figure. The 7 is shared out and the Jack swaps, so neither has a value here.
STEPS: dict[Card, tuple[int, ...]] = {
    "A": (1, 11),
    "K": (13,),
    "Q": (12,),
    "J": (),
    "10": (10,),
    "9": (9,),
    "8": (8,),
    "7": (),
    "6": (6,),
    "5": (5,),
    "4": (4, -4),
    "3": (3,),
    "2": (2,),
}
STEPS["Joker"] = tuple(steps for values in STEPS.values() for steps in values)
SEVEN = 7

STARTS: frozenset[Card] = frozenset({"A", "K", "Joker"})
SWAPS: frozenset[Card] = frozenset({"J", "Joker"})
SPLITS: frozenset[Card] = frozenset({"7", "Joker"})

COPIES: dict[Card, int] = {card: 6 if card == "Joker" else 8 for card in CARDS}
DECK: tuple[Card, ...] = tuple(card for card, copies in COPIES.items() for _ in range(copies))
HAND_SIZES = (6, 5, 4, 3, 2)
