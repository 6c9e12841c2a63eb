import copy
import pickle

import pytest

from engine import Figure, Illegal, Leg, Path, Play, Position, Unreadable, apply, legal_plays, partial_seven
from tests.engine.table import after, moves, refusal

HOME = "g1 g2 g3 g4"


@pytest.mark.parametrize(
    ("position", "line", "rule"),
    [
        ("a14 / b0* / - / -", "a 5 a14-b3", "passes-fresh"),
        ("a14 / b0* / - / -", "a 2 a14-b0", "lands-on-fresh"),
        ("b2 / b0* / - / -", "a 4 b2-a14", "passes-fresh"),
        ("a0* a4 / - / - / -", "a 4 a4-a0", "lands-on-fresh"),
        ("a0* d14 / - / - / -", "a 3 d14-g1", "passes-fresh"),
        ("a0* / - / - / -", "a K start", "start-blocked"),
        ("a0* / - / - / -", "a 2 a0-g2", "fresh-into-goal"),
    ],
)
def test_a_fresh_figure_is_in_everybodys_way_and_stays_out_of_the_goal(position, line, rule):
    assert refusal(position, line) == rule


def test_a_breach_is_told_as_a_referee_would():
    with pytest.raises(Illegal, match=r"^The figure on a14 cannot pass b0, where a fresh figure stands\.$"):
        after("a14 / b0* / - / -", "a 5 a14-b3")


def test_a_seat_keeps_its_small_letter_at_the_beginning_of_a_sentence():
    with pytest.raises(Illegal, match=r"^a has no figure left in the nest\.$"):
        after("a1 a2 a3 g1 / - / - / -", "a K start")


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("a 2 d15-g1", "goal-blocked"),
        ("a 3 d15-g2", "goal-blocked"),
        ("a 2 g1-g3", "goal-blocked"),
        ("a A g3-g2", "back-in-goal"),
        ("a 4 g1-d13", "back-in-goal"),
        ("a 2 d15-cg1", "not-own-goal"),
        ("a A g2-g3", "no-figure"),
    ],
)
def test_in_the_goal_nobody_jumps_captures_or_moves_back(line, rule):
    assert refusal("d15 g1 g3 / - / - / -", line) == rule


def test_the_shortest_way_in_is_start_four_back_and_five_to_eight():
    position = after(after("- / - / - / -", "c K start"), "c 4 c0-b12")
    assert {move for move in moves(position, "c", "Joker") if "g" in move} == {f"b12-g{n}" for n in (1, 2, 3, 4)}
    assert after(position, "c 5 b12-g1") == "- / - / g1 / -"


def test_a_figure_may_walk_past_its_goal():
    assert moves("d12 / - / - / -", "a", "6") == {"d12-g2", "d12-a2"}


def test_only_a_seven_captures_on_the_start_on_the_way_in():
    assert after("d14 / a0 / - / -", "a 3 d14-g1") == "g1 / a0 / - / -"


def test_a_finished_player_has_the_partners_figures_as_own():
    assert moves(f"{HOME} / b3 / c3 / -", "a", ["K", "J"]) == {"start", "c3-d0", "c3xb3"}
    assert refusal(f"{HOME} / b3 / c3 / -", "a 2 b3-b5") == "not-own-figure"


def test_nobody_plays_once_a_team_has_eight_in_the_goal():
    position = f"{HOME} / b3 / {HOME} / -"
    assert (Position(position).winner, moves(position, "b", "Joker")) == ("ac", set())
    assert refusal(position, "b 2 b3-b5") == "after-win"


def test_a_canadian_seven_moves_the_partner_at_any_time():
    assert after("a1 / - / c1 / -", "a 7 c1-c5 a1-a4", canadian_seven=True) == "a4 / - / c5 / -"
    assert after("- / - / c1 / -", "a Joker c1-c8", canadian_seven=True) == "- / - / c8 / -"
    assert refusal("a1 / - / c1 / -", "a Joker c1-c7", canadian_seven=True) == "partner-too-early"
    assert refusal("a1 / b1 / - / -", "a 7 b1-b8", canadian_seven=True) == "not-own-figure"


@pytest.mark.parametrize(
    ("position", "legs", "result"),
    [
        ("a1 g1 / - / g1 / -", "g1-g3 a1-a6", "a6 g3 / - / g1 / -"),
        ("a1 g1 / - / g1 / -", "cg1-cg3 a1-a6", "a6 g1 / - / g3 / -"),
        ("a1 g1 / - / g1 / -", "g1-cg3 a1-a6", "a6 g1 / - / g3 / -"),
        ("a1 g1 / - / g1 / -", "cg1-g3 a1-a6", "a6 g1 / - / g3 / -"),
        ("a1 / - / g1 / -", "g1-g3 a1-a6", "a6 / - / g3 / -"),
        ("- / - / b13 / -", "b13-g4", "- / - / g4 / -"),
        ("- / - / b13 / -", "b13-cg4", "- / - / g4 / -"),
    ],
)
def test_a_canadian_seven_tells_the_two_goals_apart(position, legs, result):
    assert after(position, f"a 7 {legs}", canadian_seven=True) == result


def test_a_canadian_seven_is_written_with_the_partners_goal_named():
    assert moves("- / - / b13 / -", "a", "7", canadian_seven=True) == {"b13-cg4", "b13-c4"}


def test_no_joker_finish_forbids_only_the_eighth_figure():
    last = f"d14 g2 g3 g4 / - / {HOME} / -"
    assert refusal(last, "a Joker d14-g1", no_joker_finish=True) == "joker-finish"
    assert "d14-g1" not in moves(last, "a", "Joker", no_joker_finish=True)
    assert "d14-g1" in moves(last, "a", "3", no_joker_finish=True)
    assert "d14-g1" in moves("d14 g2 g3 g4 / - / g2 g3 g4 / -", "a", "Joker", no_joker_finish=True)


def test_distance_is_65_when_fresh_and_1_when_back_on_the_start():
    position = Position("a0* g4 / b0 / d0 / -")
    assert (position.tally("ac"), position.tally("bd")) == ((1, 5, 65 + 49), (0, 7, 1))


def test_a_position_is_read_in_any_order_and_written_from_least_to_most_advanced():
    assert str(Position("G4 a0 B5/b0 * a15/–/dg1")) == "b5 a0 g4 / b0* a15 / - / g1"


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("a1 / - / -", "expected-position"),
        ("a1 / / - / -", "expected-position"),
        ("a16 / - / - / -", "expected-field"),
        ("cg1 / - / - / -", "expected-field"),
        ("a1 a2 a3 a4 a5 / - / - / -", "too-many-figures"),
        ("a1 / a1 / - / -", "shared-field"),
        ("a0* a0 / - / - / -", "shared-field"),
        ("g1 g1 / - / - / -", "shared-field"),
        ("b0* / - / - / -", "fresh-off-start"),
        ("g1* / - / - / -", "fresh-off-start"),
        (" / ".join([HOME] * 4), "two-winners"),
    ],
)
def test_an_impossible_position_cannot_be_made(text, rule):
    with pytest.raises(Unreadable) as caught:
        Position(text)
    assert caught.value.rule == rule
    assert caught.value.explain("de") != caught.value.explain("en")


def test_a_position_is_a_value():
    position = Position("a5 / b0* / - / g1")
    apply(position, "a", "2 a5-a7")
    assert {position, copy.copy(position), pickle.loads(pickle.dumps(position))} == {Position("a5 / b0* / - / g1")}
    assert position.figures == (Figure("a", "a5"), Figure("b", "b0", fresh=True), Figure("d", "dg1"))
    with pytest.raises(AttributeError):
        position.figures = ()


@pytest.mark.parametrize(
    ("play", "paths"),
    [
        ("K start", [Path("a", ("nest", "a0"), (Figure("b", "a0"),))]),
        ("3 d14-g1", [Path("a", ("d14", "d15", "a0", "ag1"))]),
        ("4 a9-a5", [Path("a", ("a9", "a8", "a7", "a6", "a5"))]),
        ("J a9xd15", [Path("a", ("a9", "d15")), Path("c", ("d15", "a9"))]),
        (
            "7 d14-g1 a9-a13",
            [
                Path("a", ("d14", "d15", "a0", "ag1"), (Figure("c", "d15"), Figure("b", "a0"))),
                Path("a", ("a9", "a10", "a11", "a12", "a13")),
            ],
        ),
    ],
)
def test_an_effect_has_each_figures_path_and_captures(play, paths):
    assert list(apply(Position("a9 d14 / a0 / d15 / -"), "a", play).paths) == paths


def test_a_partial_seven_offers_only_legs_that_can_be_completed():
    position = Position("a12 g1 / b0* / - / -")
    assert partial_seven(position, "a").next_legs == ()
    seven = partial_seven(Position("d14 g2 g3 g4 / - / - / -"), "a", [Leg("d14", "a0")])
    assert (seven.steps_left, set(map(str, seven.next_legs))) == (5, {f"a0-a{n}" for n in range(1, 6)})
    with pytest.raises(Illegal, match="cannot land on b0"):
        partial_seven(position, "a", [Leg("a12", "b0")])


@pytest.mark.parametrize(
    "call",
    [
        lambda position: legal_plays(position, "e"),
        lambda position: legal_plays(position, "a", "11"),
        lambda position: apply(position, "a", Play("5", "walk")),
        lambda position: apply(position, "a", Play("J", "swap")),
        lambda position: apply(position, "a", Play("5", "walk", (Leg("a5", "z9"),))),
        lambda position: partial_seven(position, "a", [Leg("a5", "z9")]),
    ],
)
def test_a_seat_card_or_field_that_does_not_exist_is_unreadable(call):
    with pytest.raises(Unreadable):
        call(Position("a5 / - / - / -"))
