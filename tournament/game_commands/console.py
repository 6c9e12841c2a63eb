"""What the game commands share: their language, their options, and progress on a terminal."""

import argparse
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeVar

from tournament.game_commands.words import say

if TYPE_CHECKING:
    from engine import Rules

T = TypeVar("T")
_SECONDS_BETWEEN_UPDATES = 0.2


class Refused(Exception):
    """Input that the command cannot use. The message names the cause."""


class Console:
    def __init__(self, command: str, language: str) -> None:
        self.command, self.language = command, language
        self._progress = ""

    def say(self, key: str, /, **values: object) -> str:
        return say(key, self.language, **values)

    def result(self, text: str) -> None:
        self._show_progress("")
        print(text)

    def tell(self, message: str) -> None:
        self._show_progress("")
        print(message, file=sys.stderr)

    def counted(self, items: Sequence[T]) -> Iterator[T]:
        """Shows how far a long run is, where somebody watches."""
        watched, due = sys.stderr.isatty(), time.monotonic() + _SECONDS_BETWEEN_UPDATES
        for done, item in enumerate(items):
            if watched and time.monotonic() >= due:
                self._show_progress(self.say("progress", done=done, total=len(items)))
                due = time.monotonic() + _SECONDS_BETWEEN_UPDATES
            yield item
        self._show_progress("")

    def _show_progress(self, text: str) -> None:
        # Spaces wipe the old text, as not every Windows console knows the escape code for that.
        if text or self._progress:
            print(f"\r{text:{len(self._progress)}}\r", end="", file=sys.stderr, flush=True)
        self._progress = text

    def parser(self) -> argparse.ArgumentParser:
        parser = argparse.ArgumentParser(f"topdog {self.command}", description=self.say(self.command), add_help=False)
        parser.add_argument("-h", "--help", action="help", help=self.say("--help"))
        return parser

    def whole_number(self, least: int, most: int) -> Callable[[str], int]:
        def read(text: str) -> int:
            if not (text.isdecimal() and len(text) < 20 and least <= int(text) <= most):
                raise argparse.ArgumentTypeError(self.say("no number", text=text, least=least, most=most))
            return int(text)

        return read

    def add_house_rules(self, parser: argparse.ArgumentParser) -> None:
        for option in ("--canadian-seven", "--no-joker-finish"):
            parser.add_argument(option, action="store_true", help=self.say(option))

    def cause(self, error: OSError) -> str:
        for kind, key in (
            (FileNotFoundError, "not found"),
            (PermissionError, "no permission"),
            ((FileExistsError, NotADirectoryError), "file in the way"),
        ):
            if isinstance(error, kind):
                return self.say(key)
        return error.strerror or str(error)


def house_rules(options: argparse.Namespace) -> "Rules":
    from engine import Rules

    return Rules(canadian_seven=options.canadian_seven, no_joker_finish=options.no_joker_finish)
