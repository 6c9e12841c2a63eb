import pickle
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Entry, Log, Play, Position, check, simulate
from engine.stock import Stock
from tests.engine.strategies import house_rules
from tests.engine.table import checked, fault, folded_deal

HOME = "g1 g2 g3 g4"
LAST_FIGURE = f"position: d14 g2 g3 g4 / - / {HOME} / -"
ALONE = "position: a5 / - / - / -"
OTHERS_FOLD = "b fold | c fold | d fold"
SIZES = [6, 5, 4, 3, 2]


def keys(notes):
    return [(note.line, note.key) for note in notes]


def test_a_log_that_just_stops_is_unfinished():
    assert [checked(text).status for text in ("", "# nothing", "table: 7", "a K start")] == ["unfinished"] * 4


def test_a_game_is_won_the_moment_a_team_has_eight_in_the_goal():
    assert checked(LAST_FIGURE, "a 3 d14-g1").status == "won"


@pytest.mark.parametrize("line", ["b fold", "deal", "time", "b holds 2 2 2 2 2"])
def test_nothing_follows_the_end_of_a_game(line):
    assert fault(LAST_FIGURE, "a 3 d14-g1", line) == ("illegal", 3, "after-win")
    assert fault("a K start", "time", line) == ("illegal", 3, "after-time")


def test_time_aborts_the_game_at_any_point():
    assert {checked(text, "time").status for text in ("", "deal", "a holds 2 2 2 2 2 2", "a fold")} == {"aborted"}


def test_the_first_header_says_who_leads():
    assert checked("first: c", "c K start").frames[-1].turn == "d"
    assert fault("first: c", "a K start") == ("illegal", 2, "out-of-turn")


def test_deals_are_of_6_5_4_3_2_and_6_again_and_the_lead_moves_on():
    frames = checked(*(f"deal | {folded_deal(number)}" for number in range(1, 8))).frames
    dealt = [(frame.deal, len(frame.hands[0]), frame.turn) for frame in frames if frame.entry == Entry("deal")]
    assert dealt == [(1, 6, "a"), (2, 5, "b"), (3, 4, "c"), (4, 3, "d"), (5, 2, "a"), (6, 6, "b"), (7, 5, "c")]


def test_a_seat_that_has_folded_sits_out_the_deal():
    assert fault("a fold | b K start | c fold | d fold | a K start") == ("illegal", 5, "no-cards-left")


def test_without_hands_the_cards_left_are_still_counted():
    five = " | ".join(f"a A a{n}-a{n + 1}" for n in range(6, 11))
    assert checked(ALONE, "a A a5-a6", OTHERS_FOLD, five, "b fold").frames[-1].deal == 2
    assert fault(ALONE, "a A a5-a6", OTHERS_FOLD, five, "a A a11-a12") == ("illegal", 11, "out-of-turn")


@pytest.mark.parametrize(
    ("lines", "rule"),
    [
        ("a K start | deal", "deal-too-early"),
        ("deal | deal", "deal-too-early"),
        ("a K start | b holds 2 2 2 2 2 2", "play-has-begun"),
        ("a K start | b gives 2", "play-has-begun"),
        ("deal | a holds 2 2 2 2 2", "hand-size"),
        ("a holds 2 2 2 2 2 2 | a holds 2 2 2 2 2 2", "second-hand"),
        ("a gives 2 | a gives 2", "second-gift"),
        ("a holds 2 2 2 2 2 2 | a gives 3", "gift-not-dealt"),
        ("a gives 3 | a holds 2 2 2 2 2 2", "gift-not-dealt"),
        ("deal | a fold 2 9 Q", "fold-size"),
    ],
)
def test_optional_lines_must_be_true(lines, rule):
    assert fault(lines) == ("illegal", 2, rule)


def test_partners_swap_at_once_so_a_gift_cannot_be_given_back():
    assert fault("c holds 2 2 2 2 2 2 | a gives K | c gives K") == ("illegal", 3, "gift-not-dealt")


def test_the_hand_is_the_one_after_the_swap():
    swap = "a holds K 2 2 2 2 2 | a gives K | c gives A"
    assert checked(swap, "a A start").status == "unfinished"
    assert fault(swap, "a K start") == ("illegal", 4, "card-not-held")


def test_a_card_is_played_only_once():
    assert fault("a holds K 2 2 2 2 2 | a gives 2 | c gives 3 | a K start", OTHERS_FOLD, "a K a0-a13")[1] == 8


def test_a_gift_that_is_not_shown_may_be_any_one_card():
    start = ("a holds 2 2 2 2 2 2 | a K start", OTHERS_FOLD)
    assert checked(*start, "a 2 a0-a2").status == "unfinished"
    assert fault(*start, "a 3 a0-a3") == ("illegal", 6, "card-not-held")


def test_a_gift_that_is_not_shown_comes_from_the_partners_hand():
    assert fault("a holds 2 2 2 2 2 2 | c holds 3 3 3 3 3 A | a K start") == ("illegal", 3, "card-not-held")


def test_a_wrong_fold_names_a_play_that_was_possible():
    assert checked("a fold 2 3 K 5 6 8").fault.explain() == "Line 1: a may not fold, as a play was possible: K start."


def test_the_partners_gift_alone_can_show_a_fold_to_be_wrong():
    assert fault("c gives K | a fold") == ("illegal", 2, "must-move")


def test_the_cards_shown_at_a_fold_must_be_those_held():
    assert fault("c gives K | a fold 2 3 5 6 8 9") == ("illegal", 2, "card-not-held")


def test_a_fold_is_wrong_if_it_is_so_whatever_was_given():
    assert fault("a holds K K 2 2 2 2 | a fold") == ("illegal", 2, "must-move")
    assert checked("a holds K 2 2 2 2 2 | a fold").status == "unfinished"


def test_a_fold_is_wrong_once_the_partner_shows_that_the_playable_card_was_kept():
    lines = "a holds K 2 2 2 2 2 | c holds 3 3 3 3 3 3 | a fold | b fold | c fold 3 3 3 3 3 2"
    assert fault(lines) == ("illegal", 3, "must-move")
    assert [frame.line for frame in checked(lines).frames] == [0, 1, 2]
    assert checked(lines).refused == Entry("fold", "a")


def test_a_jack_that_cannot_swap_may_be_folded_or_played_without_effect():
    hand = "position: a15 / b0* / - / - | a holds J 2 2 3 3 3 | a gives 2 | c gives 5"
    assert {checked(hand, line).status for line in ("a fold", "a J idle")} == {"unfinished"}
    assert [str(play) for play in checked(hand).legal_plays()] == ["J idle"]


def test_a_jack_without_effect_is_wrong_beside_a_playable_card():
    assert fault(ALONE, "c gives 5", "a J idle") == ("illegal", 3, "idle-with-play")


def test_a_later_card_can_show_a_jack_without_effect_to_be_wrong():
    verdict = checked(ALONE, "a J idle | b K start | c fold | d fold | a 5 a5-a10")
    assert (verdict.fault.line, verdict.fault.rule, verdict.unjudged) == (2, "idle-with-play", ())
    assert verdict.position == Position("a5 / - / - / -")


def test_a_jack_without_effect_is_judged_once_all_the_other_cards_are_seen():
    start = ("position: a15 / b0* / - / - | a J idle", OTHERS_FOLD)
    assert (2, "unseen-idle") in keys(checked(*start).unjudged)
    assert (2, "unseen-idle") not in keys(checked(*start, "a fold 2 2 3 3 5").unjudged)


def test_the_verdict_says_what_it_could_not_judge():
    assert keys(checked("a fold | b fold 2 2 3 3 5 5").unjudged) == [(1, "unseen-hands"), (1, "unseen-fold")]
    assert check(simulate(Random(1))).unjudged == ()


def test_an_unseen_fold_where_every_card_has_a_play_is_a_warning():
    verdict = checked("position: a5 / c3 / - / - | a fold")
    assert (verdict.status, keys(verdict.warnings)) == ("unfinished", [(2, "doubtful-fold")])


@pytest.mark.parametrize(
    ("header", "stamp", "legal"),
    [
        ("", "30:00", True),
        ("", "30:01", False),
        ("limit: 45", "44:59", True),
        ("limit: 20", "20:01", False),
        ("limit: none", "125:00", True),
    ],
)
@pytest.mark.parametrize("line", ["a K start", "a fold"])
def test_a_turn_stamped_after_the_limit_breaks_a_rule(header, stamp, legal, line):
    found = checked(header, f"{line} @{stamp}").fault
    assert (found and found.rule) == (None if legal else "after-limit")


def test_a_clock_that_runs_backward_is_a_warning():
    assert keys(checked("a K start @2:00 | b K start @1:59").warnings) == [(2, "clock-backward")]


def test_the_house_rules_header_affects_play():
    assert fault("house rules: no joker finish", LAST_FIGURE, "a Joker d14-g1") == ("illegal", 3, "joker-finish")
    assert checked("house rules: canadian seven | position: - / - / c1 / - | a 7 c1-c8").status == "unfinished"


def test_a_ninth_card_of_a_rank_is_a_warning_and_the_replay_goes_on():
    verdict = checked("a fold 2 2 2 2 2 2 | b fold 2 2 3 3 3 3 | c fold | d fold | b fold 2 2 5 5 5 | c K start")
    assert (verdict.status, verdict.warnings) == ("unfinished", ((5, "stock", "2"),))
    assert verdict.frames[-1].line == 6


def test_there_are_only_six_jokers():
    assert keys(checked("a holds " + "Joker " * 6, "b gives Joker").warnings) == [(2, "stock")]


def test_a_card_that_is_dealt_given_and_played_counts_once():
    lines = "c gives K | a holds K K K K 2 2 | c holds K K K K 3 3 | a gives K | a K start | b fold | c K start"
    assert checked(lines).warnings == ()


def stock_warnings(cards, deals):
    stock, cards, warned = Stock(), iter(cards), []
    for deal in range(deals):
        stock.begin_deal(4 * SIZES[deal % 5])
        if stock.first_surplus([next(cards) for _ in range(4 * SIZES[deal % 5])]):
            warned.append(deal + 1)
    return warned


SORTED_DECK = [card for card in [*"AKQJ98765432", "10"] for _ in range(8)] + ["Joker"] * 6


def test_the_stock_runs_out_in_the_middle_of_deal_seven():
    assert stock_warnings(SORTED_DECK + SORTED_DECK[:104], 12) == []


def test_deal_seven_must_hold_the_last_cards_of_the_old_stock():
    assert stock_warnings(SORTED_DECK[:109] + SORTED_DECK, 7) == [7]


def test_the_last_cards_of_the_old_stock_are_not_among_the_shuffled_discards():
    assert stock_warnings(SORTED_DECK + SORTED_DECK[:14] + ["Joker"] + SORTED_DECK[14:], 8) == [8]


def test_the_first_fault_in_the_file_decides():
    assert fault("b K start | nonsense") == ("illegal", 1, "out-of-turn")
    assert fault("nonsense | b K start") == ("unreadable", 1, "expected-line")


def test_every_line_leaves_a_frame_with_its_position_and_effect():
    verdict = checked("position: a5 / a8 / - / - | # begin | deal | c gives 9 | a 3 a5-a8 | b Q start")
    assert [(frame.line, str(frame.position)) for frame in verdict.frames][-2:] == [
        (4, "a5 / a8 / - / -"),
        (5, "a8 / - / - / -"),
    ]
    assert verdict.frames[-1].hands[0] == ("9", None, None, None, None)
    assert (verdict.effect(-1).captures[0].seat, verdict.effect(0).paths) == ("b", ())
    assert pickle.loads(pickle.dumps(verdict)).fault.explain() == verdict.fault.explain()


def test_a_breach_has_the_plays_that_were_legal():
    verdict = checked(ALONE, "a holds 2 2 2 2 2 9 | a gives 9 | c gives 3 | a 2 a5-a9")
    assert set(verdict.legal_plays()) == {Play.parse("2 a5-a7"), Play.parse("3 a5-a8")}


def test_while_the_gift_is_not_known_any_card_may_be_the_legal_one():
    assert Play.parse("K start") in checked("a holds 2 2 2 2 2 2").legal_plays()


@settings(max_examples=40)
@given(st.integers(0, 10**6), house_rules, st.floats(0, 1))
def test_a_legal_game_stays_legal_whichever_optional_lines_are_left_out(seed, rules, share):
    rng = Random(seed)
    log = simulate(rng, rules)
    kept = [entry for entry in log.entries if entry.kind in ("play", "fold") or rng.random() < share]
    whole, verdict = check(log), check(Log(log.headers, kept))
    assert (verdict.status, verdict.position, verdict.warnings) == ("won", whole.position, ())
    turns = [[f for f in v.frames if f.entry and f.entry.kind in ("play", "fold")] for v in (whole, verdict)]
    for true, guessed in zip(*turns, strict=True):
        for hand, guess in zip(true.hands, guessed.hands, strict=True):
            assert len(guess) == len(hand)
            assert all(guess.count(card) <= hand.count(card) for card in guess if card)
