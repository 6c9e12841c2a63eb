"""5,000 teams against 500, after five rounds: python -m tests.benchmarks.growth

Times are the processor's and the best of three, so that other work on the machine does not show in the ratio.
"""

import gc
import time
import tracemalloc
from functools import partial
from itertools import count

from tests.benchmarks.measuring import milliseconds, report, set_up

SMALL, LARGE, ROUNDS = 500, 5000, 5


def cost(prepare):
    """Milliseconds, and megabytes at the peak. `prepare` gives the work, afresh each time."""
    times = []
    for _ in range(3):
        work = prepare()
        gc.collect()
        start = time.process_time()
        work()
        times.append((time.process_time() - start) * 1000)
    work = prepare()
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(times), peak / 1e6


def costs(size):
    from tests.evening import BY, make, now, play
    from tournament import backup
    from tournament.actions import backups, result_lists, rounds, teams
    from tournament.files import lists
    from tournament.files.exports import export

    slugs = (f"cup-{size}-{n}" for n in count())
    rows = ["team,player 1,player 2", *(f"Team {n},Anna {n},Beat {n}" for n in range(size))]

    def add_teams(cup):
        teams.import_teams(cup, BY, lists.read_teams(lists.read_sheet("\n".join(rows).encode())))
        return cup

    def new():
        return make(0, slug=next(slugs), rounds=ROUNDS + 1)

    cup = add_teams(new())
    play(cup, ROUNDS)
    results, whole = export(now(cup), "results", "csv"), backup.dump(cup)

    def add_results(other):
        result_lists.import_results(other, BY, lists.read_results(lists.read_sheet(results)))

    preparations = {
        "standings": lambda: lambda: now(cup).ranking,
        "import of teams": lambda: partial(add_teams, new()),
        "import of results": lambda: partial(add_results, add_teams(new())),
        "export of the ranking": lambda: lambda: export(now(cup), "ranking", "csv"),
        "export of results": lambda: lambda: export(now(cup), "results", "csv"),
        "backup": lambda: lambda: backup.dump(cup),
        "restore": lambda: lambda: backups.restore(whole, slug=next(slugs)),
    }
    found = {what: cost(prepare) for what, prepare in preparations.items()}
    report(f"drawing round {ROUNDS + 1} for {size} teams", [milliseconds(rounds.draw_and_publish, cup, BY)], "10 s")
    return found


def main():
    set_up()
    # As in the server, where sweeps for garbage leave out what was there from the start.
    gc.freeze()
    gc.set_threshold(20_000)
    small, large = costs(SMALL), costs(LARGE)
    print(f"{SMALL} teams, {LARGE} teams, and the ratio. Its goal is at most 12.")
    for what in small:
        (few_ms, few_mb), (many_ms, many_mb) = small[what], large[what]
        times = f"{few_ms:6.0f} ms {many_ms:6.0f} ms {many_ms / few_ms:5.1f}"
        print(f"{what:<24} {times}    {few_mb:6.1f} MB {many_mb:6.1f} MB {many_mb / few_mb:5.1f}")


if __name__ == "__main__":
    main()
