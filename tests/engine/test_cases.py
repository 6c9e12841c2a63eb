"""Cases with known answers. The plays are model-labelled; the counts and games come from a separate implementation."""

import json
from collections import Counter
from pathlib import Path

import pytest

from engine import TEAMS, Illegal, Position, apply, check, legal_plays

DATA = Path(__file__).parent / "data"


def records(name):
    return [json.loads(line) for line in (DATA / name).read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("case", records("plays.jsonl"), ids=lambda case: case["name"])
def test_a_play_leads_to_its_known_position_or_is_refused(case):
    position, seat, play = Position(case["position"]), case["line"][0], case["line"][2:]
    if case["after"]:
        assert str(apply(position, seat, play).position) == case["after"]
    else:
        with pytest.raises(Illegal):
            apply(position, seat, play)


@pytest.mark.parametrize("case", records("move-counts.jsonl"), ids=lambda case: case["position"])
def test_each_card_leads_to_its_known_number_of_positions(case):
    plays = legal_plays(Position(case["position"]), case["seat"])
    assert Counter(play.card for play in plays) == +Counter(case["counts"])


@pytest.mark.parametrize("case", records("games.jsonl"), ids=lambda case: case["file"])
def test_a_whole_game_gets_its_known_verdict(case):
    verdict = check((DATA / case["file"]).read_bytes())
    assert (verdict.status, str(verdict.position), verdict.warnings) == (case["status"], case["position"], ())
    if verdict.fault:
        assert verdict.fault.line == case["line"]
    else:
        tallies = [verdict.position.tally(team) for team in TEAMS]
        assert tallies == list(zip(case["goal"], case["nest"], case["distance"], strict=True))
