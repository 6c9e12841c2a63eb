from collections import Counter
from contextlib import suppress
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from engine import CARDS, SEATS, Illegal, Leg, Play, Position, Rules, apply, check, legal_plays, partial_seven
from tests.engine import oracle
from tests.engine.strategies import house_rules, seats, states

FIELDS = [f"{seat}{number}" for seat in SEATS for number in range(16)] + ["g1", "g2", "g3", "g4"]


def position_of(state):
    return Position(oracle.text(state))


@given(states)
def test_a_position_prints_as_it_was_read(state):
    assert str(position_of(state)) == oracle.text(state)


@given(states, seats, house_rules)
def test_each_position_that_single_steps_reach_is_listed_once(state, seat, rules):
    for card in CARDS:
        plays = legal_plays(position_of(state), SEATS[seat], card, rules)
        listed = sorted(str(after) for play, after in plays.items() if play.action != "idle")
        assert listed == sorted(map(oracle.text, oracle.results(state, seat, card, rules)))


@settings(max_examples=50)
@given(states, seats, house_rules)
def test_every_listed_play_is_accepted_as_written(state, seat, rules):
    position = position_of(state)
    for play, after in legal_plays(position, SEATS[seat], rules=rules).items():
        assert Play.parse(str(play)) == play
        assert apply(position, SEATS[seat], str(play), rules).position == after


@settings(max_examples=50)
@given(states, seats, house_rules)
def test_no_figure_is_lost_and_no_two_share_a_field(state, seat, rules):
    position = position_of(state)
    for play, after in legal_plays(position, SEATS[seat], "Joker", rules).items():
        effect = apply(position, SEATS[seat], play, rules)
        expected = Counter(figure.seat for figure in position.figures)
        expected.update(path.seat for path in effect.paths if path.fields[0] == "nest")
        expected.subtract(figure.seat for figure in effect.captures)
        assert Counter(figure.seat for figure in after.figures) == +expected
        assert max(expected.values()) <= 4
        assert len({figure.field for figure in after.figures}) == len(after.figures)


@given(states, seats, st.booleans())
def test_a_fold_is_refused_exactly_when_a_card_has_a_play(state, seat, no_joker_finish):
    position, name = position_of(state), SEATS[seat]
    plays = legal_plays(position, name, rules=Rules(no_joker_finish=no_joker_finish))
    playable = {play.card for play in plays if play.action != "idle"}
    fold = f"first: {name}\nposition: {position}\nhouse rules: {'no joker finish' * no_joker_finish}\n{name} fold"
    assert {card for card in CARDS if check(fold + f" {card}" * 6).status == "illegal"} == playable
    assert bool(check(fold).warnings) == (playable == set(CARDS))


@settings(max_examples=15)
@given(states, seats, house_rules)
def test_a_play_with_one_leg_is_accepted_only_if_its_position_is_listed(state, seat, rules):
    position = position_of(state)
    origins = [figure.field for figure in position.figures if figure.seat in SEATS[seat % 2 :: 2]] + ["g1", "b7"]
    for card in ("A", "J", "8", "7", "4", "Joker"):
        listed = legal_plays(position, SEATS[seat], card, rules)
        tried = [Play(card, action, (Leg(*leg),)) for action in ("walk", "swap") for leg in product(origins, FIELDS)]
        accepted = set()
        for play in (Play(card, "start"), Play(card, "idle"), *tried):
            with suppress(Illegal):
                accepted.add(apply(position, SEATS[seat], play, rules).position)
        assert accepted <= set(listed.values())
        assert accepted >= {after for play, after in listed.items() if len(play.legs) < 2}


@given(states, seats, house_rules, st.sampled_from(["7", "Joker"]), st.randoms(use_true_random=True))
def test_a_seven_entered_leg_by_leg_never_meets_a_dead_end(state, seat, rules, card, rng):
    position, legs = position_of(state), []
    seven = partial_seven(position, SEATS[seat], legs, rules, card)
    ends = oracle.sevens(state, seat, rules.canadian_seven)
    ends = {oracle.text(end) for end in ends if not (card == "Joker" and rules.no_joker_finish and oracle.won(end))}
    assert bool(seven.next_legs) == bool(ends)
    while seven.next_legs:
        legs.append(rng.choice(seven.next_legs))
        seven = partial_seven(position, SEATS[seat], legs, rules, card)
    if legs:
        assert seven.steps_left == 0
        assert str(seven.effect.position) in ends
        assert seven.effect == apply(position, SEATS[seat], Play(card, "walk", tuple(legs)), rules)


@settings(max_examples=60)
@given(states, seats, house_rules, st.randoms(use_true_random=True))
def test_legs_in_any_order_are_accepted_only_if_their_position_is_listed(state, seat, rules, rng):
    position, legs, left, now = position_of(state), [], 7, position_of(state)
    while left:
        possible = {}
        for origin, target in product([figure.field for figure in now.figures], FIELDS):
            with suppress(Illegal):
                possible[Leg(origin, target)] = partial_seven(
                    position, SEATS[seat], [*legs, Leg(origin, target)], rules
                )
        if not possible:
            return
        legs.append(rng.choice(list(possible)))
        left, now = possible[legs[-1]].steps_left, possible[legs[-1]].effect.position
    assert now in legal_plays(position, SEATS[seat], "7", rules).values()
