"""The command line of a game command, with help and errors in the terminal's language."""

import argparse
import re
from collections.abc import Callable
from typing import Any, NoReturn

from engine import Rules
from tournament.game_commands.console import Console

# argparse has no German of its own.
_ERRORS = {
    "required": "the following arguments are required: (.*)",
    "unrecognized": "unrecognized arguments: (.*)",
    "no value": "argument (.*): expected one argument",
    "no integer": "argument (.*): invalid int value: (.*)",
    "argument": "argument (.*?): (.*)",
}


class Parser(argparse.ArgumentParser):
    def __init__(self, console: Console) -> None:
        self._say = console.say
        name = console.command
        super().__init__(f"topdog {name}", description=self._say(name), add_help=False, allow_abbrev=False)
        self._group = self.add_argument_group(self._say("arguments"))
        self._group.add_argument("-h", "--help", action="help", help=self._say("--help"))

    def add(self, name: str, **settings: Any) -> None:
        """Its help stands in the words, under the name that the user sees."""
        self._group.add_argument(name, help=self._say(name if name[0] == "-" else settings["metavar"]), **settings)

    def add_house_rules(self) -> None:
        self.add("--canadian-seven", action="store_true")
        self.add("--no-joker-finish", action="store_true")

    def whole_number(self, least: int, most: int) -> Callable[[str], int]:
        def read(text: str) -> int:
            if not (text.isdecimal() and len(text) < 20 and least <= int(text) <= most):
                raise argparse.ArgumentTypeError(self._say("no number", text=text, least=least, most=most))
            return int(text)

        return read

    def format_help(self) -> str:
        return super().format_help().replace("usage: ", self._say("usage"), 1)

    def error(self, message: str) -> NoReturn:
        for key, pattern in _ERRORS.items():
            if match := re.fullmatch(pattern, message):
                message = self._say(key, *match.groups())
                break
        usage = self.format_usage().replace("usage: ", self._say("usage"), 1)
        self.exit(2, f"{usage}{message}\n")


def house_rules(options: argparse.Namespace) -> Rules:
    return Rules(canadian_seven=options.canadian_seven, no_joker_finish=options.no_joker_finish)
