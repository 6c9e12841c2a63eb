"""Watches the revisions of the tournaments that have viewers, and makes each event once for all of them."""

import asyncio
import json
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from django.db import DatabaseError, connection

from tournament import news, standings
from tournament.live.snapshots import snapshot
from tournament.models import Tournament

T = TypeVar("T")

SECONDS_BETWEEN_LOOKS = 0.2
# Pages that differ from person to person only need to hear of a change, and fetch themselves again.
REVISION_ONLY = "revision"

log = logging.getLogger(__name__)


class Event(NamedTuple):
    revision: int
    content: bytes


@dataclass
class Channel:
    """One tournament's viewers."""

    tournament: Tournament
    viewers: set[asyncio.Event] = field(default_factory=set)
    events: dict[tuple[str, str], asyncio.Future[Event]] = field(default_factory=dict)
    closed: bool = False

    def wake(self) -> None:
        for viewer in self.viewers:
            viewer.set()


class Hub:
    def __init__(self) -> None:
        self.channels: dict[int, Channel] = {}
        self.closed = False
        self._watcher: asyncio.Task[None] | None = None
        # One thread, and so one database connection, however many viewers there are.
        self._thread = ThreadPoolExecutor(1, "live")

    async def find(self, slug: str) -> Tournament | None:
        return await self._run(Tournament.objects.filter(slug=slug, deleted_at=None).first)

    @contextmanager
    def watching(self, tournament: Tournament, viewer: asyncio.Event) -> Iterator[Channel]:
        channel = self.channels.setdefault(tournament.pk, Channel(tournament, closed=self.closed))
        self._advance(channel, tournament)
        channel.viewers.add(viewer)
        if self._watcher is None or self._watcher.done():
            self._watcher = asyncio.create_task(self._watch())
        try:
            yield channel
        finally:
            channel.viewers.remove(viewer)
            if not channel.viewers:
                del self.channels[tournament.pk]

    async def newest(self, channel: Channel, view: str, language: str) -> Event:
        tournament, events = channel.tournament, channel.events
        if view == REVISION_ONLY:
            return _event(tournament.revision, None)

        def render() -> Event:
            public = standings.public(tournament)
            return _event(public.tournament.revision, snapshot(public, view, language))

        if (view, language) not in events:
            events[view, language] = self._run(render)
        try:
            # One viewer that leaves must not cancel what the others wait for.
            return await asyncio.shield(events[view, language])
        except DatabaseError:
            events.pop((view, language), None)
            raise

    def close(self) -> None:
        """Ends every stream. A server that stops would wait for them for ever."""
        self.closed = True
        for channel in self.channels.values():
            channel.closed = True
            channel.wake()

    def _advance(self, channel: Channel, tournament: Tournament) -> None:
        if tournament.revision > channel.tournament.revision:
            channel.tournament, channel.events = tournament, {}
            channel.closed = self.closed or tournament.deleted_at is not None
            channel.wake()

    async def _watch(self) -> None:
        loop, heard = asyncio.get_running_loop(), asyncio.Event()

        def hear() -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(heard.set)

        news.listeners.add(hear)
        try:
            while self.channels:
                with suppress(TimeoutError):
                    await asyncio.wait_for(heard.wait(), SECONDS_BETWEEN_LOOKS)
                heard.clear()
                await self._look()
        finally:
            news.listeners.remove(hear)

    async def _look(self) -> None:
        watched = Tournament.objects.filter(pk__in=list(self.channels))
        try:
            for tournament in await self._run(lambda: list(watched)):
                if channel := self.channels.get(tournament.pk):
                    self._advance(channel, tournament)
        except DatabaseError as error:
            log.warning("Looking for changes failed: %s", error)

    def _run(self, work: Callable[[], T]) -> asyncio.Future[T]:
        def reconnecting() -> T:
            try:
                return work()
            except DatabaseError:
                connection.close()
                raise

        return asyncio.get_running_loop().run_in_executor(self._thread, reconnecting)


def _event(revision: int, html: str | None) -> Event:
    return Event(revision, f"id: {revision}\ndata: {json.dumps({'html': html}, ensure_ascii=False)}\n\n".encode())
