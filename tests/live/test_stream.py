import signal
import sys

import pytest

from tests.clients import Viewer
from tests.evening import BY, enter, make, table
from tests.programs import Server, topdog
from tournament.actions import hall, tournaments


def test_a_viewer_gets_one_event_on_connecting_and_one_after_a_change_by_another_process(server):
    cup = make(drawn=True)
    viewer = Viewer(server)
    assert viewer.response.headers["Content-Type"].startswith("text/event-stream")
    assert viewer.event()[0] == cup.revision
    topdog("withdraw", "cup", table(cup).a.name)
    revision, html = viewer.event()
    assert (revision, "withdrawn" in html) == (cup.revision + 1, True)


def test_each_viewer_gets_its_own_view_and_language(server):
    cup = make(drawn=True)
    queries = ["view=round&lang=de", f"view=team-{table(cup).a.id}", "view=revision", "view=team-99999"]
    tables, team, bare, gone = (Viewer(server, f"/t/cup/live?{query}").event()[1] for query in queries)
    assert ["Runde 1" in tables, "Table 1" in team, bare, "no longer" in gone] == [True, True, None, True]


def test_the_stream_keeps_a_frozen_result_to_itself(server):
    cup = make(drawn=True)
    hall.freeze(cup, BY)
    viewer = Viewer(server)
    _, before = viewer.event()
    enter(cup)
    assert viewer.event() == (cup.revision, before)


def test_the_stream_of_a_deleted_tournament_ends(server):
    cup = make()
    viewer = Viewer(server)
    viewer.event()
    tournaments.delete(cup, BY)
    assert viewer.event() is None
    assert Viewer(server).response.status == 404


@pytest.mark.parametrize(
    ("request_", "status"),
    [({"path": "/t/cup/live?view=../base"}, 400), ({"Host": "elsewhere.example"}, 400), ({"method": "POST"}, 405)],
)
def test_a_wrong_request_gets_no_stream(server, request_, status):
    make()
    assert Viewer(server, **request_).response.status == status


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_ends_the_streams_and_the_server(transactional_db):
    make()
    with Server() as server:
        viewer = Viewer(server)
        viewer.event()
        server.process.send_signal(signal.SIGINT)
        assert viewer.event() is None
        assert server.process.wait(20) == 0
