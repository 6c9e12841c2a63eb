from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.draw.evening import RESULTS, dog_and_dine, field, meetings, pairs, play, swiss, troubled
from tests.draw.oracles import aims, best_by_networkx, drawn_and_best_by_brute_force, possible_pairs, score
from tournament.draw import Draw

generators = st.integers(0, 10**6).map(Random)
results = st.sampled_from(RESULTS)


def tangled(size, rng):
    """A field whose teams have met their neighbours on points, some more than once, as swaps by hand allow."""
    spread, reach, density = rng.choice([1, 2, 5, 60]), rng.choice([1, 2, 4, 8, size]), rng.choice([0.3, 0.7, 0.9, 1])
    points = sorted(rng.randrange(spread) / 2 for _ in range(size))
    games = [(a, b) for a, b in combinations(range(size), 2) if b - a <= reach and rng.random() < density]
    games += rng.choices(games, k=rng.choice([0, len(games)]))
    return field(points, games, rng.choices(range(size), k=rng.choice([0, size, 3 * size])))


def test_nobody_makes_no_tables_and_a_lone_team_has_the_bye():
    assert swiss([], 3, Random(1)) == Draw(())
    assert swiss(field([0]), 3, Random(1)) == Draw((), (0,))


def test_leaders_sit_at_table_one_and_the_better_placed_team_comes_first():
    assert swiss(field([1, 20, 9, 0, 21, 2, 10]), 1, Random(1)) == Draw(((4, 1), (6, 2), (5, 0)), (3,))


@pytest.mark.parametrize("seed", range(5))
def test_tiebreaks_order_the_tables_and_choose_the_bye(seed):
    teams = [replace(team, rank=team.id + 1) for team in field([5] * 9)]
    draw = swiss(teams, 1, Random(seed))
    assert draw == Draw(tuple(sorted(tuple(sorted(table)) for table in draw.tables)), (8,))


def test_no_gap_is_too_wide_to_avoid_a_rematch():
    assert swiss(field([901, 900, 1, 0], [(0, 1), (0, 2)]), 1, Random(1)).tables == ((0, 3), (1, 2))


def test_the_bye_moves_up_to_avoid_a_rematch_or_a_second_bye():
    assert swiss(field([2, 1, 0], games=[(0, 1)]), 1, Random(1)).byes == (1,)
    assert swiss(field([2, 1, 0], byes=[2]), 1, Random(1)).byes == (1,)


def test_the_last_team_has_the_bye_whatever_gap_that_leaves():
    assert swiss(field([900, 1, 0]), 1, Random(1)).byes == (2,)


def test_an_unavoidable_rematch_goes_to_a_team_that_has_had_none():
    gone = 99
    teams = field([9, 8, 1, 0], [(0, 1), (0, 2), (0, 3)])
    teams[1] = replace(teams[1], opponents=(0, gone, gone))
    assert swiss(teams, 1, Random(1)).tables == ((0, 2), (1, 3))


@pytest.mark.parametrize("size", range(2, 21))
@settings(max_examples=4)
@given(results, generators)
def test_everyone_can_meet_everyone_once_with_one_bye_each(size, result, rng):
    evening = play(size, size - 1 + size % 2, result, rng)
    assert meetings(evening) == Counter(possible_pairs(field([0] * size)))


@settings(max_examples=25)
@given(st.integers(2, 9), st.integers(1, 25), results, generators)
def test_rematches_and_byes_stay_even_however_long_the_evening(size, rounds, result, rng):
    met = meetings(play(size, rounds, result, rng))
    times = [met[pair] for pair in possible_pairs(field([0] * size))]
    assert max(times) - min(times) <= 1


@settings(max_examples=120)
@given(st.integers(3, 8), st.integers(3, 10), results, generators)
def test_no_better_draw_exists_when_teams_leave_come_late_or_fail_to_show_up(size, rounds, result, rng):
    for teams, rounds_left, draw in troubled(size, rounds, result, rng):
        drawn, best = drawn_and_best_by_brute_force(teams, rounds_left, draw)
        assert drawn == best


@settings(max_examples=200)
@given(st.integers(2, 8), st.integers(1, 7), generators)
def test_no_better_draw_exists_after_any_history(size, rounds_left, rng):
    teams = tangled(size, rng)
    drawn, best = drawn_and_best_by_brute_force(teams, rounds_left, swiss(teams, rounds_left, rng))
    assert drawn == best


@settings(max_examples=8)
@given(st.integers(9, 20), results, generators)
def test_looking_ahead_costs_no_closeness_in_an_evening_too_short_for_a_dead_end(size, result, rng):
    for teams, _, draw in play(size, size // 2, result, rng):
        assert score(pairs(draw), aims(teams)) == best_by_networkx(teams)


@settings(max_examples=80)
@given(st.integers(21, 40), generators)
def test_a_large_field_is_drawn_as_well_as_from_all_pairs(size, rng):
    teams = tangled(size, rng)
    assert score(pairs(swiss(teams, 1, rng)), aims(teams)) == best_by_networkx(teams)


@pytest.mark.parametrize("result", RESULTS)
def test_a_long_evening_in_a_large_field_is_drawn_as_well_as_from_all_pairs(result):
    for teams, _, draw in troubled(27, 24, result, Random(1)):
        if len(teams) > 20:
            assert score(pairs(draw), aims(teams)) == best_by_networkx(teams)


@pytest.mark.parametrize(("size", "rounds"), [(37, 5), (512, 8)])
def test_a_large_evening_seats_everyone_once_a_round_and_repeats_nothing(size, rounds):
    evening = list(play(size, rounds, dog_and_dine, Random(1)))
    for _, _, draw in evening:
        assert sorted(team for pair in pairs(draw) for team in pair) == list(range(size))
    assert set(meetings(evening).values()) == {1}


@pytest.mark.parametrize(("size", "chi_squared_limit"), [(5, 36), (23, 327)])  # Chance passes these once in 1,000.
def test_round_one_is_a_fair_lot_and_so_is_its_bye(size, chi_squared_limit):
    teams, draws = field([0] * size), 500
    met = Counter(pair for seed in range(draws) for pair in pairs(swiss(teams, 2, Random(seed))))
    expected = draws / size
    assert sum((met[pair] - expected) ** 2 / expected for pair in possible_pairs(teams)) < chi_squared_limit
    assert min(met[frozenset([team.id])] for team in teams) > expected / 3


@settings(max_examples=40)
@given(st.integers(2, 40), st.integers(1, 6), generators)
def test_the_same_seed_draws_the_same_round_whatever_the_ids(size, rounds_left, rng):
    teams = tangled(size, rng)
    new = rng.sample(range(10**9), size)
    renamed = [
        replace(team, id=new[team.id], opponents=tuple(sorted(new[other] for other in team.opponents)))
        for team in teams
    ]
    draw = swiss(teams, rounds_left, Random(1))
    bye = tuple(new[team] for team in draw.byes)
    assert swiss(renamed, rounds_left, Random(1)) == Draw(tuple((new[a], new[b]) for a, b in draw.tables), bye)
