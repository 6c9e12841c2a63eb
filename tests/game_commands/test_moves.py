import json

import pytest


@pytest.mark.parametrize("before", [["--json"], ["--json", "--"]])
@pytest.mark.parametrize("position", ["- / b3 / - / -", "-/b3/-/-"])
def test_a_position_may_begin_with_a_dash(topdog, before, position):
    code, out, _ = topdog("moves", *before, position, "B", "Fünf", "5")
    assert (code, json.loads(out)["moves"]) == (0, [{"card": "5", "play": "b3-b8", "position": "- / b8 / - / -"}])


def test_without_cards_every_card_is_listed(topdog):
    out = topdog("moves", "- / - / - / -", "a")[1]
    assert [line.split()[:3] for line in out.splitlines()] == [[card, "start", "a0*"] for card in ("A", "K", "Joker")]


def test_a_jack_without_effect_is_told_but_is_no_move(topdog):
    assert json.loads(topdog("moves", "a5 / - / - / -", "a", "--json", "J")[1]) == {"moves": [], "idle": True}
    assert "Jack without effect" in topdog("moves", "a5 / - / - / -", "a", "J")[2]


def test_house_rules_are_options(topdog):
    assert topdog("moves", "- / - / c1 / -", "a", "7") == (0, "", "a has no play.\n")
    assert topdog("moves", "--canadian-seven", "- / - / c1 / -", "a", "7")[1].startswith("7 c1-c8")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["a5 / a5 / - / -", "a"], "two figures on a5"),
        (["a5", "a"], "four seats"),
        (["a5 / - / - / -", "e"], "“e”"),
        (["a5 / - / - / -", "a", "11"], "“11”"),
    ],
)
def test_bad_input_is_refused_with_its_cause(topdog, words, cause):
    code, out, err = topdog("moves", *words)
    assert (code, out) == (1, "")
    assert cause in err


def test_wrong_usage_exits_with_2_in_either_language(topdog):
    code, _, err = topdog("moves", "a5 / - / - / -", language="de")
    assert code == 2
    assert err.startswith("Aufruf: topdog moves")
    assert err.endswith("Es fehlt: SEAT.\n")


@pytest.mark.parametrize("command", ["check-logs", "moves", "simulate"])
def test_every_command_has_help(topdog, command):
    code, out, _ = topdog(command, "--help", language="de")
    assert (code, "diese Hilfe zeigen" in out) == (0, True)
