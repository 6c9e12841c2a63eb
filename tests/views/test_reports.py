import pytest

from tests.evening import BY, LOST, WON, enter, make, table
from tournament.actions import reports, tournaments
from tournament.models import Report, Team
from tournament.models.results import facts_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def cup():
    cup = make(drawn=True)
    tournaments.change_settings(cup, BY, teams_report=True)
    return cup


def link(team):
    return f"/r/{reports.link_secret(Team.objects.get(pk=team.id))}/"


@pytest.fixture
def report(client, cup):
    def send(side, outcome, **values):
        seen = table(cup)
        slip = {name: fact for name, fact in facts_of(outcome).items() if fact is not None}
        path = link(getattr(seen, side))
        values = {"round": 1, "pairing": seen.pairing} | slip | values
        return client.post(path, values, follow=True, headers={"referer": path})

    return send


def test_a_report_counts_only_once_the_other_team_confirms_it(report, cup):
    report("a", WON)
    report("a", WON)
    assert not table(cup).done
    report("b", WON)
    assert (table(cup).result, Report.objects.count()) == (WON, 0)


def test_a_disagreement_goes_to_the_desk_with_both_versions(report, cup, organiser):
    report("a", WON)
    assert "The desk has both versions" in report("b", LOST).text
    ((_, versions),) = organiser.get("/t/cup/desk/results/").context["reports"]
    assert ([version.outcome for version in versions], table(cup).done) == ([WON, LOST], False)
    enter(cup, 1, LOST)
    assert not Report.objects.exists()


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"round": 2}, "round is over"),
        ({"pairing": "0-0"}, "seating has changed"),
        ({"no_show": "b"}, "Only the desk"),
        ({"nest_a": 1}, "a team has only 8"),
        ({"goal_a": 5, "nest_a": 1}, "Who was closer"),
    ],
)
def test_a_faulty_report_is_explained_and_not_kept(report, values, cause):
    assert cause in report("a", WON, **values).text
    assert not Report.objects.exists()


def test_a_team_cannot_change_a_result_or_report_while_that_is_off(report, cup):
    tournaments.change_settings(cup, BY, teams_report=False)
    assert "entered at the desk" in report("a", WON).text
    tournaments.change_settings(cup, BY, teams_report=True)
    enter(cup, 1, LOST)
    assert "already has its result" in report("a", WON).text
    assert not Report.objects.exists()


def test_a_revoked_link_is_dead_and_takes_only_its_own_report_along(report, cup, client):
    report("a", WON)
    report("b", LOST)
    old = link(table(cup).b)
    reports.revoke_link(cup, BY, table(cup).b.id)
    assert [client.get(path).status_code for path in (old, link(table(cup).b))] == [404, 200]
    assert Report.objects.get().side == "a"


def test_wrong_guesses_lock_out_the_guesser_and_nobody_else(cup, client):
    right = link(table(cup).a)
    assert {client.get(f"{right[:-5]}{guess:04}x/").status_code for guess in range(20)} == {404}
    assert client.get(right).status_code == 429
    assert client.get(right, REMOTE_ADDR="127.0.0.2").status_code == 200
