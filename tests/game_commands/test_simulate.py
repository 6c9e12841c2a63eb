import pytest

from engine import check, simulate


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_same_seed_writes_the_same_legal_games(topdog, tmp_path):
    for games, seed, name in ((3, 1, "one"), (3, 1, "one"), (2, 1, "fewer"), (2, 2, "other")):
        assert topdog("simulate", "--games", games, "--seed", seed, "--output", tmp_path / "new" / name)[:2] == (0, "")
    one, fewer, other = (contents(tmp_path / "new" / name) for name in ("one", "fewer", "other"))
    assert [check(log).status for log in one.values()] == ["won"] * 3
    assert fewer.items() < one.items()
    assert len({check(log).frames for log in (*one.values(), *other.values())}) == 5


def test_house_rules_and_an_abort_reach_the_log(topdog, tmp_path):
    topdog("simulate", "--games=1", "--seed=1", "--output", tmp_path, "--canadian-seven", "--abort-after", 30)
    verdict = check((tmp_path / "game-0001.dog").read_bytes())
    assert (verdict.status, verdict.rules.canadian_seven) == ("aborted", True)


def test_a_log_that_somebody_wrote_is_never_replaced(topdog, tmp_path):
    (tmp_path / "game-0002.dog").write_bytes(b"a K start")
    code, _, err = topdog("simulate", "--games", 3, "--seed", 1, "--output", tmp_path)
    assert (code, contents(tmp_path)) == (1, {"game-0002.dog": b"a K start"})
    assert "game-0002.dog exists" in err


def test_a_run_that_is_interrupted_leaves_no_log(topdog, tmp_path, monkeypatch):
    begun = []

    def second_is_interrupted(*arguments, **options):
        if begun:
            raise KeyboardInterrupt
        begun.append(True)
        return simulate(*arguments, **options)

    monkeypatch.setattr("tournament.game_commands.simulate.simulate", second_is_interrupted)
    assert topdog("simulate", "--games", 3, "--seed", 1, "--output", tmp_path) == (130, "", "Interrupted.\n")
    assert contents(tmp_path) == {}


def test_a_file_is_no_output_folder(topdog, tmp_path):
    (tmp_path / "file").touch()
    code, _, err = topdog("simulate", "--games", 1, "--seed", 1, "--output", tmp_path / "file")
    assert (code, "a file stands where a folder is needed" in err) == (1, True)


@pytest.mark.parametrize(("games", "seed"), [("0", "1"), ("-1", "1"), ("many", "1"), ("100001", "1"), ("1", "x")])
def test_a_count_or_seed_that_is_none_is_wrong_usage(topdog, tmp_path, games, seed):
    code, _, err = topdog("simulate", "--games", games, "--seed", seed, "--output", tmp_path / "logs")
    assert (code, "is not a whole number" in err, list(tmp_path.iterdir())) == (2, True, [])
