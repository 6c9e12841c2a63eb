"""Changing partners for 200 players, from the standings to a saved draft: python -m tests.benchmarks.formats"""

from tests.benchmarks.measuring import milliseconds, report, set_up

PLAYERS, ROUNDS = 200, 13


def main():
    set_up()
    from tests import evening
    from tournament.actions.rounds import draw_round

    cup, times = evening.make(PLAYERS, format="mixed", rounds=ROUNDS), []
    for number in range(1, ROUNDS + 1):
        times.append(milliseconds(draw_round, cup, evening.BY, number))
        evening.play(cup)
    report(f"a draw for {PLAYERS} players", times, "1 s")


if __name__ == "__main__":
    main()
