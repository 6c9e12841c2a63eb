import pytest

from tournament.game_commands import run


@pytest.fixture
def topdog(capsys, monkeypatch):
    """Runs a command, and returns its exit code, standard output and standard error."""

    def call(*words, language="en"):
        monkeypatch.setenv("TOPDOG_LANGUAGE", language)
        return run([str(word) for word in words]), *capsys.readouterr()

    return call
