"""The game of Dog. The manual is docs/engine.md, and the rules are in docs/game-rules.md."""

from engine.board import SEATS, TEAMS, Seat, Team
from engine.cards import CARDS, Card
from engine.computer import Computer, simulate
from engine.effect import Effect, PartialSeven, Path, apply, partial_seven
from engine.entry import Entry
from engine.errors import Illegal, Note, Unreadable
from engine.game import Game
from engine.listing import legal_plays
from engine.log import Log
from engine.play import Leg, Play, Rules
from engine.position import Figure, Position, Tally
from engine.referee import check
from engine.spelling import MAX_LOG_BYTES
from engine.verdict import Frame, Verdict

__all__ = [
    "CARDS",
    "MAX_LOG_BYTES",
    "SEATS",
    "TEAMS",
    "Card",
    "Computer",
    "Effect",
    "Entry",
    "Figure",
    "Frame",
    "Game",
    "Illegal",
    "Leg",
    "Log",
    "Note",
    "PartialSeven",
    "Path",
    "Play",
    "Position",
    "Rules",
    "Seat",
    "Tally",
    "Team",
    "Unreadable",
    "Verdict",
    "apply",
    "check",
    "legal_plays",
    "partial_seven",
    "simulate",
]
