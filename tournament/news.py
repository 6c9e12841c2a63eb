"""Tells this process's threads of a new revision. Other processes find it by looking at the database."""

from collections.abc import Callable

listeners: set[Callable[[], object]] = set()


def announce() -> None:
    for listener in list(listeners):
        listener()
