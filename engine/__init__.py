"""The game of Dog. The manual is docs/engine.md, and the rules are in docs/game-rules.md."""

from engine.effect import apply
from engine.listing import legal_plays
from engine.position import Position

__all__ = ["Position", "apply", "legal_plays"]
