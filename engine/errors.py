"""What the engine has to say about a play or a log. Each can be told in German or English."""

from typing import NamedTuple

from engine.words import say


class Fault(ValueError):
    """`rule` is a stable key for scripts. `line` is set where the fault is in a log."""

    def __init__(self, rule: str, **values: object) -> None:
        super().__init__(rule)
        self.rule, self.values = rule, values
        self.line: int | None = None

    def explain(self, language: str = "en") -> str:
        return say(self.rule, language, self.line, self.values)

    def __str__(self) -> str:
        return self.explain()


class Illegal(Fault):
    """It breaks a rule of the game."""


class Unreadable(Fault):
    """It is not in the notation."""


class Note(NamedTuple):
    """A remark on a line of a log that does not stop the replay. `key` is stable."""

    line: int
    key: str
    card: str | None = None

    def explain(self, language: str = "en") -> str:
        return say(self.key, language, self.line, {"card": self.card})
