"""What the pages offer and say depends on the format."""

import pytest

from tests.evening import BY, enter, make, play, result
from tournament.actions import rounds, teams

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("way", "scheduled"), [("swiss", False), ("round-robin", True), ("groups", True)])
def test_a_schedule_is_linked_where_there_is_one(organiser, way, scheduled):
    make(8, format=way, played=1)
    links = {"": "/schedule/", "desk/draw/": "/schedule/", "desk/files/": "/schedule.pdf"}
    assert [link in organiser.get(f"/t/cup/{page}").text for page, link in links.items()] == [scheduled] * 3


def test_a_round_of_a_schedule_cannot_be_drawn_again(organiser):
    cup = make(6, format="round-robin", played=1)
    rounds.draw_round(cup, BY, 2)
    page = organiser.get("/t/cup/desk/draw/").text
    assert ("Publish round 2" in page, "Draw again" in page) == (True, False)


def test_a_game_of_the_finals_shows_its_winner_and_no_points(organiser):
    cup = make(4, rounds=1, finals=2, scoring="three-one-zero")
    play(cup)
    rounds.draw_and_publish(cup, BY)
    enter(cup, outcome=result(3, 4, 3, 1))
    for path in ("history/", "rounds/2/take-back/"):
        newest = organiser.get(f"/t/cup/desk/{path}").text.split('<table class="result">')[1].split("</table>")[0]
        assert ["✓" in row for row in newest.split("<tr>")[2:]] == [False, True]
        assert "Points" not in newest


def test_players_who_enter_alone_are_counted_and_called_as_players(organiser):
    make(9, format="mixed", played=2)
    assert "9 players" in organiser.get("/").text
    assert "Import players" in organiser.get("/t/cup/desk/import/teams/").text
    for path in ("teams/", "ranking/"):
        page = organiser.get(f"/t/cup/desk/{path}").text
        assert (">Name</a>" in page, ">Team</a>" in page) == (True, False)


@pytest.mark.parametrize(("options", "offered"), [({}, False), ({"finals": 2}, True)])
def test_the_projector_offers_the_bracket_only_with_finals(organiser, options, offered):
    make(**options)
    assert ("scene-bracket" in organiser.get("/t/cup/desk/projector/").text) == offered


def test_a_team_that_comes_late_is_shown_the_way_to_a_table(organiser):
    cup = make(5, drawn=True)
    assert "Not in this round" not in organiser.get("/t/cup/desk/teams/").text
    teams.add_team(cup, BY, "Late")
    assert "Not in this round: Late." in organiser.get("/t/cup/desk/teams/").text


@pytest.mark.parametrize(("finalists", "shown"), [(8, True), (16, False)])
def test_the_wall_shows_the_game_for_third_place_only_beside_the_final(client, finalists, shown):
    make(16, rounds=1, finals=finalists, third_place=True, played=1, drawn=True)
    assert ("For third place" in client.get("/t/cup/display/").text) == shown


@pytest.mark.parametrize(("drawn", "says"), [(False, "as soon as the finals begin"), (True, "from the last 16 on")])
def test_a_wall_without_a_bracket_says_when_it_comes(client, drawn, says):
    make(20, rounds=1, finals=20, played=1, drawn=drawn)
    assert says in client.get("/t/cup/display/").text
