from collections import Counter

from django.utils.translation import gettext_lazy

from tournament.files import game_logs
from tournament.jobs.kinds import Done, Run, kind


@kind(gettext_lazy("Checking game logs"), open_to="organiser", template="games/_checked.html")
def check_logs(run: Run) -> Done:
    games = game_logs.check_logs(run.tournament, run.by, run.arguments["logs"], run.progress)
    counts = Counter(game.state for game in games).most_common()
    return Done(notes=[" · ".join(f"{count} × {game_logs.STATES[state]}" for state, count in counts)])
