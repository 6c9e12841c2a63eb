import csv
from dataclasses import replace
from decimal import Decimal
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given

from scoring import PRESETS, GameResult, Impossible, Incomplete, NoShow, Scheme, Tally, format_points, score
from scoring.points import goes_on
from tests.scoring.strategies import outcomes, results, schemes

SHEET = PRESETS["dog-and-dine"]
CASES = list(csv.reader((Path(__file__).parents[1] / "data/scoring.csv").read_text(encoding="utf-8").splitlines()))[1:]


def game(a, b, closer=None):
    return GameResult(Tally(*a), Tally(*b), closer)


def points(result, scheme=SHEET):
    return tuple(side.points for side in score(result, scheme))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[0])
def test_points_follow_the_rule_sheet(case):
    counts = [int(cell) if cell else None for cell in case[1:7]]
    if case[7]:
        assert points(game(counts[:3], counts[3:])) == (Decimal(case[7]), Decimal(case[8]))
    else:
        with pytest.raises(Impossible):
            points(game(counts[:3], counts[3:]))


@pytest.mark.parametrize(
    ("preset", "a", "b", "wanted"),
    [
        ("three-one-zero", (8, 0), (5, 2), (3, 0)),
        ("three-one-zero", (7, 0), (1, 6), (1, 1)),
        ("three-one-zero", (4, 2), (4, 2), (1, 1)),
        ("figures", (8, 0), (5, 2), (10, 5)),
        ("figures", (6, 1), (4, 3), (6, 4)),
        ("two-one-zero", (3, 3), (8, 0), (0, 2)),
        ("two-one-zero", (5, 3), (4, 0), (2, 0)),
        ("two-one-zero", (4, 2, 4), (4, 1, 150), (2, 0)),
        ("two-one-zero", (4, 2, 30), (4, 1, 96), (1, 1)),
        ("two-one-zero", (4, 4), (4, 1), (0, 2)),
    ],
)
def test_each_preset_scores_its_own_way(preset, a, b, wanted):
    assert points(game(a, b), PRESETS[preset]) == wanted


def test_steps_left_are_asked_for_even_when_the_nests_differ():
    with pytest.raises(Incomplete):
        points(game((4, 2), (4, 1)), PRESETS["two-one-zero"])
    assert points(game((4, 2), (4, 1), "a"), PRESETS["two-one-zero"]) == (2, 0)


@pytest.mark.parametrize(("closer", "wanted"), [("a", (6, 5)), ("b", (5, 6)), ("level", (5, 5))])
def test_who_was_closer_is_answer_enough(closer, wanted):
    assert points(game((4, 2), (4, 2), closer)) == wanted


def test_who_was_closer_does_not_overrule_the_counts():
    assert points(game((4, 1), (4, 2), "b")) == (6, Decimal("4.5"))


def test_one_distance_is_not_enough():
    with pytest.raises(Incomplete):
        points(game((4, 2, 2), (4, 2)))


@pytest.mark.parametrize(
    ("a", "b", "closer", "field"),
    [
        ((4.5, 1), (4, 2), None, "goal_a"),
        ((4, 1), (4, True), None, "nest_b"),
        ((4, 1), (9, 0), None, "goal_b"),
        ((4, 1, -3), (4, 2), None, "distance_a"),
        ((4, 2, 10), (4, 2, 20), "b", "closer"),
        ((4, 2), (4, 2), "c", "closer"),
    ],
)
def test_an_impossible_result_names_its_field(a, b, closer, field):
    with pytest.raises(Impossible) as caught:
        game(a, b, closer)
    assert caught.value.field == field


def test_an_impossible_result_names_the_team():
    with pytest.raises(Impossible) as caught:
        game((4, 2), (6, 3))
    assert caught.value.explain("en", "Nesthocker", "Kugelblitz") == (
        "Kugelblitz has 6 figures in the goal and 3 in the nest, but a team has only 8."
    )


@pytest.mark.parametrize(
    ("result", "language", "wanted"),
    [
        (game((8, 0), (5, 1)), "en", ["2 win + 8 in the goal + 1 × ½ in the nest = 10½", "5 in the goal"]),
        (game((1, 3), (0, 0)), "de", ["1 besser klassiert + 1 im Ziel = 2", "3 × ½ im Nest = 1½"]),
        (game((0, 8), (8, 0)), "en", ["0 points", "2 win + 8 in the goal + 8 × ½ in the nest = 14"]),
        (NoShow("b"), "de", ["10 Gegner nicht angetreten", "0 nicht angetreten"]),
    ],
)
def test_every_score_explains_itself(result, language, wanted):
    assert [side.explain(language) for side in score(result, SHEET)] == wanted


@pytest.mark.parametrize("scheme", PRESETS.values(), ids=PRESETS)
def test_a_bye_earns_what_a_win_against_an_empty_nest_earns(scheme):
    assert scheme.bye == points(game((8, 0), (4, 0)), scheme)[0]


@given(outcomes, schemes)
def test_swapping_the_teams_swaps_the_points(result, scheme):
    assert score(result.swapped(), scheme) == score(result, scheme)[::-1]


@given(outcomes, schemes)
def test_points_are_exact_halves_and_at_most_one_team_wins(result, scheme):
    scores = score(result, scheme)
    assert all(type(side.points) is Decimal and side.points * 2 % 1 == 0 for side in scores)
    assert sum(side.won for side in scores) <= 1


@given(results(), schemes)
def test_leaving_out_the_distances_never_changes_the_points(result, scheme):
    uncounted = GameResult(replace(result.a, distance=None), replace(result.b, distance=None))
    try:
        assert score(uncounted, scheme) == score(result, scheme)
    except Incomplete:
        a, b = score(result, scheme)
        answered = replace(uncounted, closer="a" if a.won else "b" if b.won else "level")
        assert score(answered, scheme) == (a, b)
        assert score(answered.swapped(), scheme) == (b, a)


@pytest.mark.parametrize("scheme", PRESETS.values(), ids=PRESETS)
def test_a_scheme_survives_json(scheme):
    assert Scheme.from_json(scheme.to_json()) == scheme


@pytest.mark.parametrize("change", [{"nest": "0.3"}, {"win": -1}, {"bye": "NaN"}, {"abort_order": ["luck"]}])
def test_a_scheme_holds_only_halves_and_known_criteria(change):
    with pytest.raises(ValueError, match=next(iter(change))):
        replace(SHEET, **change)


def test_halves_are_written_as_halves():
    assert [format_points(Decimal(text)) for text in ("0", "0.5", "7.0", "10.5", "-3")] == ["0", "½", "7", "10½", "−3"]


@pytest.mark.parametrize(("distances", "closer"), [((10, 20), "a"), ((20, 10), "b"), ((10, 10), "level")])
def test_distances_may_come_with_who_was_closer_if_they_agree(distances, closer):
    assert GameResult(*(Tally(5, 1, distance) for distance in distances), closer).closer == closer


@pytest.mark.parametrize(("nest_to", "earned"), [("both", (8, 4.5)), ("better", (8, 4)), ("neither", (7, 4))])
def test_the_nest_points_of_an_aborted_game_go_where_the_scheme_says(nest_to, earned):
    scheme = replace(PRESETS["dog-and-dine"], nest_to=nest_to)
    assert tuple(side.points for side in score(GameResult(Tally(6, 1), Tally(4, 2)), scheme)) == earned
    assert score(GameResult(Tally(8, 0), Tally(4, 2)), scheme)[0].points == 11


@pytest.mark.parametrize(
    ("result", "side"),
    [
        (GameResult(Tally(7, 0), Tally(8, 0)), "b"),
        (GameResult(Tally(5, 1), Tally(5, 2)), "a"),
        (GameResult(Tally(5, 1), Tally(5, 1), "level"), None),
        (NoShow("a"), "b"),
        (NoShow("b"), "a"),
        (NoShow("both"), None),
    ],
)
def test_from_a_knockout_the_winner_or_the_better_placed_goes_on(result, side):
    assert goes_on(result) == side


def test_a_team_with_no_figure_on_the_track_has_no_distance_to_go():
    assert game((3, 5), (3, 4)).a.distance == 0


@pytest.mark.parametrize(("criterion", "from_nest"), [("distance", 0), ("steps", 66)])
def test_who_was_closer_is_asked_exactly_where_the_counts_leave_it_open(criterion, from_nest):
    scheme = replace(SHEET, abort_order=(criterion,))
    counts = [(goal, nest) for goal in range(8) for nest in range(9 - goal)]

    def steps(goal, nest):
        """A figure on the track has from 1 to 65 to go."""
        return {from_nest * nest + each * (8 - goal - nest) for each in (1, 65)}

    for a, b in product(counts, counts):
        possible = {(ours < theirs, theirs < ours) for ours, theirs in product(steps(*a), steps(*b))}
        if len(possible) > 1:
            with pytest.raises(Incomplete):
                score(game(a, b), scheme)
        else:
            assert {tuple(earned.won for earned in score(game(a, b), scheme))} == possible
