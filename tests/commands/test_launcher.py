import subprocess

import pytest

import manage


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A checkout whose commands are noted and not run."""
    (tmp_path / "pyproject.toml").write_bytes((manage.ROOT / "pyproject.toml").read_bytes())
    (tmp_path / ".venv").mkdir()
    (tmp_path / ".venv" / "python").touch()
    for name, path in {"ROOT": "", "ENVIRONMENT": ".venv", "PYTHON": ".venv/python"}.items():
        monkeypatch.setattr(manage, name, tmp_path / path)

    class Checkout:
        installs, online = 0, True

        def run(self, command, **options):
            self.installs += "install" in command
            return subprocess.CompletedProcess(command, int("install" in command and not self.online))

    monkeypatch.setattr(subprocess, "run", (checkout := Checkout()).run)
    return checkout


def test_it_installs_again_only_for_the_tests_or_a_changed_pyproject(checkout):
    counts = []
    for for_tests, added in ((False, b""), (False, b""), (True, b""), (False, b""), (False, b"\n")):
        with (manage.ROOT / "pyproject.toml").open("ab") as file:
            file.write(added)
        manage.install(for_tests=for_tests)
        counts.append(checkout.installs)
    assert counts == [1, 1, 2, 2, 3]


def test_a_failed_install_says_what_to_do_and_is_tried_again(checkout):
    checkout.online = False
    with pytest.raises(SystemExit, match="Connect to the internet"):
        manage.install(for_tests=False)
    checkout.online = True
    manage.install(for_tests=False)
    assert checkout.installs == 2
