from collections import Counter
from random import Random

import pytest

from engine import CARDS, Computer, Game, Illegal, Position, Rules, check, simulate

DECK = Counter(dict.fromkeys(CARDS, 8) | {"Joker": 6})


def swap(game):
    for seat in game.to_give:
        game.give(seat, game.hand(seat)[0])
    return game


def refused(call, game):
    before = game.log(), game.position, game.turn, [game.hand(seat) for seat in "abcd"]
    with pytest.raises(Illegal) as caught:
        call()
    assert (game.log(), game.position, game.turn, [game.hand(seat) for seat in "abcd"]) == before
    return caught.value.rule


def against_random(seed, team):
    """A whole game in which the other team picks any legal play."""
    rng = Random(seed)
    game, computer = Game(rng), Computer(rng)
    while turn := game.turn:
        for seat in game.to_give:
            hand = game.hand(seat)
            game.give(seat, computer.give(game.position, seat, hand) if seat in team else rng.choice(hand))
        if turn in team:
            play = computer.choose(game.position, turn, game.hand(turn))
        else:
            play = rng.choice(list(game.legal_plays()) or [None])
        game.play(play) if play else game.fold()
    return game


def test_the_discards_are_shuffled_only_when_the_stock_is_used_up():
    hands = [entry.cards for entry in against_random(1, "").log().entries if entry.kind == "holds"]
    six_deals, seventh = (Counter(card for hand in part for card in hand) for part in (hands[:24], hands[24:28]))
    assert six_deals <= DECK
    assert (DECK - six_deals).total() == 6
    assert DECK - six_deals <= seventh
    assert Counter(card for hand in hands[24:48] for card in hand) <= DECK


def test_the_referee_accepts_a_long_random_game_without_a_remark():
    verdict = check(against_random(2, "").log())
    assert (verdict.status, verdict.warnings, verdict.unjudged) == ("won", (), ())
    assert verdict.frames[-1].deal > 20


def test_nobody_sees_a_gift_or_plays_before_all_have_given():
    game = Game(Random(1))
    a, c = game.hand("a"), game.hand("c")
    game.give("a", a[0])
    assert (game.hand("c"), game.to_give, game.legal_plays()) == (c, ("b", "c", "d"), {})
    assert refused(game.fold, game) == "gifts-missing"
    assert refused(lambda: game.give("a", a[1]), game) == "second-gift"
    assert refused(lambda: game.give("c", next(card for card in CARDS if card not in c)), game) == "gift-not-dealt"
    assert Counter(swap(game).hand("c")) == Counter((*c[1:], a[0]))


def test_a_game_refuses_what_the_referee_would():
    game = swap(Game(Random(1), position=Position("a5 / - / - / -")))
    play = next(iter(game.legal_plays()))
    missing = next(card for card in CARDS if card not in game.hand("a"))
    assert refused(game.fold, game) == "must-move"
    assert refused(lambda: game.play(f"{missing} start"), game) == "card-not-held"
    assert refused(lambda: game.play(play, clock=1801), game) == "after-limit"
    game.play(play, clock=65)
    game.abort()
    assert refused(game.fold, game) == "after-time"
    assert str(game.log()).endswith(f"a {play} @1:05\ntime\n")


def test_a_game_refuses_a_jack_without_effect_beside_a_playable_card():
    games = (swap(Game(Random(seed), position=Position("a5 / - / - / -"))) for seed in range(100))
    game = next(game for game in games if "J" in game.hand("a"))
    assert refused(lambda: game.play("J idle"), game) == "idle-with-play"


def test_a_games_log_has_the_headers_that_affect_play_and_no_others_can_override_them():
    game = Game(Random(1), Rules(canadian_seven=True, limit=None), first="c")
    headers = game.log({"table": "7", "position": "a5 / - / - / -"}).headers
    assert headers == {"table": "7", "first": "c", "house rules": "canadian seven", "limit": "none"}


def test_a_limit_that_no_log_can_state_is_refused_before_the_game():
    with pytest.raises(ValueError, match="whole minutes"):
        Game(Random(1), Rules(limit=0))


def test_the_same_seed_gives_the_same_game():
    assert simulate(Random(7)) == simulate(Random(7)) != simulate(Random(8))


def test_a_game_is_aborted_after_the_turns_given():
    log = simulate(Random(7), turns=40)
    assert (check(log).status, sum(entry.kind in ("play", "fold") for entry in log.entries)) == ("aborted", 40)


def test_a_computer_game_averages_under_320_turns():
    logs = [simulate(Random(seed)) for seed in range(30)]
    assert sum(entry.kind in ("play", "fold") for log in logs for entry in log.entries) / len(logs) < 320


@pytest.mark.parametrize("team", ["ac", "bd"])
def test_the_computer_beats_random_play_in_19_of_20_games(team):
    assert sum(against_random(seed, team).position.winner == team for seed in range(40)) >= 38


def test_the_computer_keeps_a_joker_where_another_card_does_as_well():
    assert str(Computer(Random(1)).choose(Position(), "a", ["Joker", "K"])) == "K start"


def test_the_computer_takes_a_win_at_once():
    position = Position("d14 g2 g3 g4 / a3 / g1 g2 g3 g4 / -")
    assert str(Computer(Random(1)).choose(position, "a", ["Joker", "5"])) == "Joker d14-g1"
