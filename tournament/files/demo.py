"""A tournament in mid-play, made by the same actions as a real one."""

from contextlib import suppress
from random import Random

from django.conf import settings

from scoring import GameResult, Impossible, Tally, score
from tournament import standings
from tournament.actions import hall, result_lists, rounds, teams, tournaments
from tournament.actions.rows import ResultRow
from tournament.database import writing
from tournament.files.lists import read_sheet, read_teams
from tournament.models import Actor, Tournament

BY = Actor("terminal")


def add_demo() -> Tournament:
    """A demo that is already there stays as it was left."""
    with writing():
        if demo := Tournament.objects.filter(slug="demo").first():
            tournaments.bring_back(demo, BY)
            return demo
        demo = tournaments.create_tournament(BY, "Dog & Dine (Demo)", slug="demo", seed=7)
        listed = (settings.RESOURCES / "fixtures" / "demo" / "teams.csv").read_bytes()
        teams.import_teams(demo, BY, read_teams(read_sheet(listed)))
        rng = Random(7)
        play_round(demo, rng)
        play_round(demo, rng)
        play_round(demo, rng, left_open=5)
        hall.work_clock(demo, BY, 3, "start")
        hall.work_clock(demo, BY, 3, "end")
        return demo


def play_round(tournament: Tournament, rng: Random, *, left_open: int = 0) -> None:
    number = rounds.draw_and_publish(tournament, BY)
    tables = standings.read(tournament).open_tables
    rows = [
        ResultRow(table.number, number, table.number, table.a.name, table.b.name, made_up_result(tournament, rng))
        for table in rng.sample(tables, len(tables) - left_open)
    ]
    result_lists.import_results(tournament, BY, rows)


def made_up_result(tournament: Tournament, rng: Random) -> GameResult:
    while True:
        with suppress(Impossible):
            a, b = (Tally(rng.choice((3, 4, 5, 6, 7, 8, 8, 8)), rng.choice((0, 0, 1, 1, 2, 3))) for _ in "ab")
            result = GameResult(a, b)
            score(result, tournament.scheme)
            return result
