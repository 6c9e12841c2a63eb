import json
import os
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from tournament.game_commands import console

ROOT = Path(__file__).parents[2]
LOGS = ROOT / "fixtures" / "logs"


@pytest.fixture
def log(tmp_path):
    def write(text, name="game.dog"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def records(output):
    return [json.loads(line) for line in output.splitlines()]


def test_the_samples_get_the_verdicts_of_their_names(topdog):
    code, out, _ = topdog("check-logs", LOGS / "*.dog", "--json")
    assert {Path(record["file"]).stem: (record["status"], record["warnings"]) for record in records(out)} == {
        "aborted": ("aborted", []),
        "breach": ("illegal", []),
        "no-hands": ("won", []),
        "won": ("won", []),
    }
    assert code == 1


def test_an_aborted_game_has_its_tallies_and_points(topdog, log):
    path = log("position: a0* g2 g3 g4 / d11 g2 g3 g4 / g4 / d0* c4 g2 g4\nteam bd: Nesthocker\ntime")
    code, out, err = topdog("check-logs", "--json", "--", path)
    wanted = {"file": str(path), "goal": [4, 5], "nest": [3, 0], "distance": [65, 100], "points": [4.0, 7.5]}
    assert ({key: json.loads(out)[key] for key in wanted}, code, err) == (wanted, 0, "")
    assert "Nesthocker (bd): 1 better placed + 5 in the goal + 3 × ½ in the nest = 7½" in topdog("check-logs", path)[1]


def test_an_unfinished_game_has_no_points_and_is_no_failure(topdog, log):
    code, out, _ = topdog("check-logs", "--json", log("a fold"))
    assert (code, "points" in json.loads(out)) == (0, False)
    assert [note["rule"] for note in json.loads(out)["unjudged"]] == ["unseen-hands", "unseen-fold"]
    assert "stops with b to play" in topdog("check-logs", log("a fold"))[1]
    assert "no line of play" in topdog("check-logs", log(""))[1]


def test_a_breach_has_its_line_rule_and_the_position_before(topdog):
    record = json.loads(topdog("check-logs", "--json", LOGS / "breach.dog")[1])
    assert (record["line"], record["rule"], record["position"]) == (22, "passes-fresh", "a13 / b0* g3 / - / a6")


def test_a_breach_is_shown_as_the_manual_shows_it(topdog, monkeypatch):
    monkeypatch.chdir(LOGS)
    out = topdog("check-logs", "breach.dog")[1]
    assert "Line 22: the figure on a13 cannot pass b0, where a fresh figure stands." in out
    assert out in (ROOT / "docs" / "notation.md").read_text(encoding="utf-8")


def test_the_picture_marks_the_goal_of_the_figure_that_moves(topdog, log):
    out = topdog("check-logs", log("position: g1 g2 g3 g4 / - / g1 g3 / -\na 2 g1-g3"))[1]
    assert [row[2] for row in out.splitlines() if "[C] . [C]" in row] == ["c"]


def test_german_is_spoken_on_a_german_terminal(topdog):
    out = topdog("check-logs", LOGS / "breach.dog", LOGS / "won.dog", language="de")[1]
    assert "Zeile 22: die Figur auf a13 kommt nicht an b0 vorbei" in out
    assert "2 Sieg + 8 im Ziel" in out


def test_one_bad_file_does_not_stop_the_others(topdog, log, tmp_path):
    files = [tmp_path / "missing.dog", tmp_path, log("#" * 2_000_000, "large.dog"), log("what?"), LOGS / "won.dog"]
    code, out, _ = topdog("check-logs", "--json", *files)
    rules = [record.get("rule") for record in records(out)]
    assert (code, rules) == (1, ["cannot-open", "cannot-open", "too-large", "expected-line", None])
    assert topdog("check-logs", *files)[2] == "5 logs: 4 unreadable, 1 won.\n"


def test_a_name_in_a_log_cannot_steer_the_terminal(topdog, log):
    assert "[2JRed (ac)" in topdog("check-logs", log("team ac: \x1b[2JRed\ntime"))[1].replace("\x1b[", "")


def test_progress_is_shown_only_on_a_terminal(topdog, monkeypatch):
    monkeypatch.setattr(console.time, "monotonic", count().__next__)
    assert topdog("check-logs", "--json", LOGS / "*.dog")[2] == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "\r3 of 4\r" in topdog("check-logs", "--json", LOGS / "*.dog")[2]


def test_the_command_needs_nothing_but_the_standard_library():
    command = [sys.executable, "-S", ROOT / "manage.py", "check-logs", LOGS / "aborted.dog"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=os.environ | {"TOPDOG_LANGUAGE": "en"})
    assert (done.returncode, done.stderr) == (0, "")
    assert "Zürcher Füchse" in done.stdout
