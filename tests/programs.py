"""Real processes for the tests: our own server and commands, and the programs that they need."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
TOPDOG = [sys.executable, "-c", "from tournament.cli import main; main()"]


def program(name):
    if found := shutil.which(name):
        return found
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not on the PATH")


def environment(**settings):
    return os.environ | {name: str(value) for name, value in settings.items()}


def topdog(*words, **settings):
    """Without TOPDOG_DATA it works on the tests' own database, which then needs `transactional_db`."""
    command = [*TOPDOG, *map(str, words)]
    return subprocess.run(
        command, cwd=ROOT, env=environment(**settings), capture_output=True, encoding="utf-8", timeout=120
    )


class Server:
    """`topdog serve` on a free port of the loopback address."""

    def __init__(self, *options, **settings):
        self.options, self.environment, self.port = options, environment(**settings), 0
        self.start()

    def start(self):
        command = [*TOPDOG, "serve", "--no-browser", "--port", str(self.port), *self.options]
        self.process = subprocess.Popen(
            command, cwd=ROOT, env=self.environment, stdout=subprocess.PIPE, encoding="utf-8"
        )
        self.link = self.process.stdout.readline().strip()
        assert self.link, "the server did not start"
        self.url = "/".join(self.link.split("/")[:3])
        self.port = int(self.url.rpartition(":")[2])

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.kill()
