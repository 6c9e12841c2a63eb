import asyncio
import threading

from tests.evening import make
from tournament.live import hub


def test_a_tournament_that_is_slow_to_render_holds_up_no_other(transactional_db, monkeypatch):
    slow, quick, go_on = make(slug="slow"), make(slug="quick"), threading.Event()

    def snapshot(standings, view, language):
        return standings.tournament.slug == "quick" or go_on.wait(30)

    async def watch():
        live = hub.Hub()
        with live.watching(slow, asyncio.Event()) as stuck, live.watching(quick, asyncio.Event()) as free:
            waiting = [asyncio.create_task(live.newest(stuck, f"team-{n}", "en")) for n in range(1, 10)]
            await asyncio.sleep(0)
            await live.newest(free, "standings", "en")
            done_before = [task for task in waiting if task.done()]
            go_on.set()
            return done_before, len(await asyncio.gather(*waiting))

    monkeypatch.setattr(hub, "snapshot", snapshot)
    assert asyncio.run(watch()) == ([], 9)
