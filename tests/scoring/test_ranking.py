from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring import DEFAULT_TIEBREAKS, PRESETS, Game, GameResult, NoShow, Tally, rank
from scoring.ranking import TIEBREAKS
from tests.scoring.strategies import evenings, schemes

SHEET, FOOTBALL = PRESETS["dog-and-dine"], PRESETS["three-one-zero"]


def beats(winner, loser, goal=5, nest=0):
    return Game(winner, loser, GameResult(Tally(8, 0), Tally(goal, nest)))


def lines(teams, games, scheme=SHEET, tiebreaks=DEFAULT_TIEBREAKS):
    return {line.team: line for line in rank(teams, games, scheme, tiebreaks)}


def figures(line):
    return line.points, line.wins, line.buchholz, line.difference


def test_teams_level_on_everything_share_a_rank():
    table = rank("ABCDEF", [beats("A", "F", 2, 2), beats("C", "D"), beats("B", "E")], SHEET)
    assert [(line.team, line.rank) for line in table] == [("A", 1), ("B", 2), ("C", 2), ("D", 4), ("E", 4), ("F", 6)]


def test_a_bye_earns_ten_and_a_win_and_adds_the_own_total_to_buchholz():
    table = lines("AB", [Game("A"), beats("B", "A", 5, 1)])
    assert figures(table["A"]) == (15, 1, 15 + Decimal("10.5"), -3)


def test_a_no_show_is_a_bye_for_the_one_and_nothing_for_the_other():
    table = lines("AB", [Game("A", "B", NoShow("a"))])
    assert figures(table["A"]) == (0, 0, 0, 0)
    assert figures(table["B"]) == (10, 1, 10, 0)
    assert (table["B"].byes, table["B"].meetings, table["A"].byes) == (1, [], 0)


def test_when_both_stay_away_nobody_earns():
    assert {figures(line) for line in rank("AB", [Game("A", "B", NoShow("both"))], SHEET)} == {(0, 0, 0, 0)}


def test_an_open_table_adds_nothing_to_buchholz():
    assert lines("ABC", [beats("B", "C"), Game("A", "B")])["A"].buchholz == 0


def test_an_opponent_counts_once_for_each_game():
    assert lines("AB", [beats("A", "B"), beats("A", "B")])["A"].buchholz == 20


def test_the_better_placed_team_has_a_win_even_with_fewer_points():
    table = lines("AB", [Game("A", "B", GameResult(Tally(3, 5), Tally(2, 0)))])
    assert (table["A"].wins, table["A"].rank, table["B"].wins) == (1, 2, 0)


def test_head_to_head_puts_the_winner_of_the_meeting_first():
    games = [beats("B", "A"), beats("A", "C"), beats("D", "B"), beats("D", "C")]
    table = rank("ABCD", games, FOOTBALL, ["points", "head-to-head"])
    assert [line.team for line in table] == list("DBAC")
    assert table[1].explain() == "Head-to-head: 3 to 0"


def test_head_to_head_is_passed_over_unless_all_level_teams_have_met():
    games = [beats("A", "B"), beats("B", "D"), beats("C", "E")]
    assert [line.rank for line in rank("ABCDE", games, FOOTBALL, ["points", "head-to-head"])] == [1, 1, 1, 4, 4]


def test_head_to_head_is_passed_over_even_if_one_of_the_level_teams_has_met_all():
    games = [beats("A", "B"), beats("C", "A"), beats("B", "D")]
    assert [line.rank for line in rank("ABCD", games, FOOTBALL, ["points", "head-to-head"])] == [1, 1, 1, 4]


def test_fewer_points_conceded_is_better():
    table = rank("ABCD", [beats("A", "B", 6), beats("C", "D", 2)], SHEET, ["points", "conceded"])
    assert [line.team for line in table] == list("CABD")
    assert table[0].explain("de") == "Weniger Gegenpunkte: 2 zu 6"


def test_every_rank_names_what_put_it_above_the_next():
    table = rank("ABCDEF", [beats("A", "B", 6), beats("C", "D", 2), beats("E", "F", 2)], SHEET)
    assert [line.explain() for line in table] == [
        "Higher Buchholz: 6 to 2",
        "Level on everything",
        "More points: 10 to 6",
        "More points: 6 to 2",
        "Level on everything",
        "Level on everything",
    ]


def test_an_unknown_tiebreak_is_named():
    with pytest.raises(ValueError, match="luck"):
        rank("AB", [], SHEET, ["luck"])


@given(evenings(), schemes, st.permutations(list(TIEBREAKS)), st.randoms(use_true_random=False))
def test_the_order_of_entry_and_the_side_of_the_table_do_not_matter(evening, scheme, tiebreaks, rng):
    teams, games = evening
    turned = [game if game.b is None else Game(game.b, game.a, game.result and game.result.swapped()) for game in games]
    before = lines(teams, games, scheme, tiebreaks)
    after = lines(rng.sample(teams, len(teams)), rng.sample(turned, len(turned)), scheme, tiebreaks)
    assert all((before[t].rank, figures(before[t])) == (after[t].rank, figures(after[t])) for t in teams)


@given(evenings(), schemes)
def test_a_rank_is_one_more_than_the_number_of_better_teams(evening, scheme):
    table = rank(*evening, scheme)
    assert [line.rank for line in table] == [1 + sum(figures(o) > figures(line) for o in table) for line in table]
    assert sum(line.difference for line in table) == 0
