"""One group of tests for each line of "Kartenwerte" on the rule sheet."""

import pytest

from tests.engine.table import after, moves, refusal

ONE = "a5 / - / - / -"
HOME = "g1 g2 g3 g4"


def test_ace_starts_or_goes_1_or_11():
    assert moves(ONE, "a", "A") == {"start", "a5-a6", "a5-b0"}
    assert refusal(ONE, "a A a5-a7") == "wrong-distance"


def test_king_starts_or_goes_13():
    assert moves(ONE, "a", "K") == {"start", "a5-b2"}


def test_queen_goes_12_and_does_not_start():
    assert moves(ONE, "a", "Q") == {"a5-b1"}
    assert refusal(ONE, "a Q start") == "card-cannot-start"


def test_jack_swaps_one_own_figure_with_any_other_seats():
    assert moves("a5 a6 / b3 / c3 / -", "a", "J") == {"a5xb3", "a5xc3", "a6xb3", "a6xc3"}
    assert after("a5 / b3 / - / -", "a J a5xb3") == "b3 / a5 / - / -"


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("a J a5xa6", "swap-one-own"),
        ("a J a5xa5", "swap-one-own"),
        ("a J b3xc3", "swap-one-own"),
        ("a J b3xa5", "swap-own-first"),
        ("a J a0xb3", "swap-fresh"),
        ("a J a5xb0", "swap-fresh"),
        ("a J g4xb3", "swap-in-goal"),
        ("a J a5xbg4", "swap-in-goal"),
        ("a J a5xd9", "no-figure"),
        ("a J a5-b0", "jack-cannot-walk"),
        ("a Q a5xb3", "card-cannot-swap"),
    ],
)
def test_jack_swaps_nothing_else(line, rule):
    assert refusal("a0* a5 a6 g4 / b0* b3 g4 / c3 / -", line) == rule


def test_jack_puts_a_figure_on_its_start_from_where_it_may_go_in():
    assert moves(after("a5 / a0 / - / -", "a J a5xa0"), "a", "2") == {"a0-g2", "a0-a2"}


def test_jack_without_effect_needs_an_own_figure_on_the_track_and_no_other_play():
    assert moves(ONE, "a", "J") == moves("a0* / b3 / - / -", "a", "J") == {"idle"}
    assert moves(ONE, "a", ["J", "2"]) == {"a5-a7"}
    assert moves("g4 / b3 / - / -", "a", "J") == moves("g1 / b3 / - / -", "a", "J") == set()
    assert after(ONE, "a J idle") == ONE
    assert refusal("g4 / b3 / c3 / -", "a J idle") == "idle-without-figure"
    assert refusal("a5 / b3 / - / -", "a J idle") == "idle-with-play"
    assert refusal(ONE, "a 5 idle") == "card-cannot-idle"


def test_jack_without_effect_counts_the_partners_figures_for_a_finished_player():
    assert moves(f"{HOME} / - / c3 / -", "a", "J") == {"idle"}


@pytest.mark.parametrize(
    ("card", "target"),
    [("10", "a15"), ("9", "a14"), ("8", "a13"), ("6", "a11"), ("5", "a10"), ("3", "a8"), ("2", "a7")],
    ids=["ten", "nine", "eight", "six", "five", "three", "two"],
)
def test_a_number_card_goes_that_many_forward(card, target):
    assert moves(ONE, "a", card) == {f"a5-{target}"}
    assert refusal(ONE, f"a {card} a5-a9") == "wrong-distance"
    assert refusal(ONE, f"a {card} a5-a1") == "backward"
    assert refusal(ONE, f"a {card} a5-a6 a6-{target}") == "card-cannot-split"


def test_seven_is_shared_out_among_own_figures():
    assert len(moves("a1 b1 / - / c1 / -", "a", "7")) == 8
    assert after("a1 b1 c1 d1 / - / - / -", "a 7 d1-d2 a1-a3 c1-c4 b1-b2") == "a3 b2 c4 d2 / - / - / -"


def test_seven_captures_in_passing_own_figures_too():
    assert after("a1 a3 / a4 / a6 / a9", "a 7 a1-a8") == "a8 / - / - / a9"


def test_seven_takes_its_legs_in_the_order_written():
    assert after("a1 a3 / - / - / -", "a 7 a3-a7 a1-a4") == "a4 a7 / - / - / -"
    assert refusal("a1 a3 / - / - / -", "a 7 a1-a4 a3-a7") == "no-figure"


@pytest.mark.parametrize(
    ("legs", "rule"),
    [
        ("a1-a7", "seven-too-short"),
        ("a1-a5 b1-b5", "seven-too-long"),
        ("a1-c1", "backward"),
        ("b1-a15 a1-a10", "backward"),
        ("a1-a8 b1-b1", "no-step"),
        ("a1-a4 c1-c5", "partner-too-early"),
        ("a1-a4 d1-d5", "not-own-figure"),
    ],
)
def test_seven_is_exactly_seven_own_steps_forward(legs, rule):
    assert refusal("a1 b1 / - / c1 / d1", f"a 7 {legs}") == rule


def test_a_figure_that_stays_where_it_is_in_the_goal_has_made_no_step():
    assert refusal("a1 g2 / - / - / -", "a 7 a1-a8 g2-g2") == "no-step"


def test_seven_goes_on_with_the_partner_once_the_fourth_figure_is_in():
    assert moves("d14 g2 g3 g4 / - / c8 / -", "a", "7") == {"d14-a5", "d14-g1 c8-c12"}
    assert moves("d14 g2 g3 g4 / - / g1 / -", "a", "7") == {"d14-a5"}
    assert after("d13 g2 g3 g4 / - / g1 / -", "a 7 d13-g1 g1-g4") == f"{HOME} / - / g4 / -"


def test_seven_cannot_go_on_with_a_partners_figure_that_it_has_just_captured():
    assert moves("d14 g2 g3 g4 / - / d15 / -", "a", "7") == {"d14-a5"}


def test_seven_that_wins_is_used_in_full():
    assert refusal(f"d14 g2 g3 g4 / - / {HOME} / -", "a 7 d14-g1") == "seven-too-short"


def test_four_goes_forward_or_backward():
    assert moves(ONE, "a", "4") == {"a5-a9", "a5-a1"}
    assert refusal(ONE, "a 4 a5-a2") == "backward"


def test_four_backward_onto_the_own_start_is_not_fresh():
    assert after("a4 / - / - / -", "a 4 a4-a0") == "a0 / - / - / -"


def test_joker_is_any_other_card():
    position = "a5 / c3 / - / -"
    assert moves(position, "a", "Joker") == moves(position, "a", [*"AKQJ98765432", "10"])
    assert refusal(position, "a Joker a5-b3") == "wrong-distance"


def test_joker_that_goes_seven_captures_in_passing():
    assert after("a1 / a4 / - / -", "a Joker a1-a8") == "a8 / - / - / -"


def test_joker_always_has_a_better_play_than_to_idle():
    assert refusal(ONE, "a Joker idle") == "idle-with-play"


def test_joker_may_end_the_game():
    assert after(f"d14 g2 g3 g4 / - / {HOME} / -", "a Joker d14-g1") == f"{HOME} / - / {HOME} / -"


def test_a_walk_may_be_typed_with_two_hyphens():
    assert after(ONE, "a 2 a5--a7") == after(ONE, "a 2 a5-a7") != ONE
