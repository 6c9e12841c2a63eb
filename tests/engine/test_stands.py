import pytest

from engine import Log, Position, check


def test_the_game_goes_on_from_the_position_of_an_illegal_play_that_stood():
    verdict = check("a 5 stands a9 / b0* / - / -\nb 2 b0-b2\ntime")
    assert (verdict.status, verdict.position) == ("aborted", Position("a9 / b2 / - / -"))
    assert [(note.line, note.key) for note in verdict.warnings] == [(1, "stood")]


def test_a_play_that_stood_uses_up_one_card_and_passes_the_turn_on_even_out_of_turn():
    last = check("c K stands - / - / c0* / -").frames[-1]
    assert (last.turn, [len(hand) for hand in last.hands]) == ("d", [6, 6, 5, 6])


def test_a_play_that_stood_may_end_the_game():
    assert check("a 2 stands g1 g2 g3 g4 / - / g1 g2 g3 g4 / -").status == "won"


@pytest.mark.parametrize(
    ("log", "rule"),
    [
        ("a 5 stands", "expected-position"),
        ("a 5 stands a1 / a1 / - / -", "shared-field"),
        ("a stands a1 / - / - / -", "expected-action"),
        ("a fold\na 5 stands a1 / - / - / -", "no-cards-left"),
        ("a holds 2 2 2 2 2 2\nc gives 3\na 5 stands a1 / - / - / -", "card-not-held"),
        ("a 5 stands a1 / - / - / - @30:01", "after-limit"),
    ],
)
def test_not_everything_can_stand(log, rule):
    assert check(log).fault.rule == rule


def test_the_line_is_read_as_typed_and_written_in_one_form():
    assert str(Log.parse("A  König STANDS g4 a0 */–/-/d3 @1:05")) == "a K stands a0* g4 / - / - / d3 @1:05\n"
