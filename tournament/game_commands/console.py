"""What the game commands share: their language, their messages, and progress on a terminal."""

import sys
import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

from tournament.game_commands.words import say

T = TypeVar("T")
_SECONDS_BETWEEN_UPDATES = 0.2


class Refused(Exception):
    """Input that the command cannot use. The message names the cause."""


class Console:
    def __init__(self, command: str, language: str) -> None:
        self.command, self.language = command, language
        self._progress = ""

    def say(self, key: str, /, *parts: object, **values: object) -> str:
        return say(key, self.language, *parts, **values)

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

    def cause(self, error: OSError) -> str:
        for kind, key in (
            (FileNotFoundError, "not found"),
            (PermissionError, "no permission"),
            ((FileExistsError, NotADirectoryError), "file in the way"),
        ):
            if isinstance(error, kind):
                return self.say(key)
        return error.strerror or str(error)
