from itertools import count

import pytest

from tests.faults import kills
from tests.services import Postgres


def test_no_acknowledged_result_is_lost_or_half_written(transactional_db):
    assert kills.while_results_pour_in(times=3) >= 3


@pytest.mark.parametrize("command", kills.COMMANDS)
def test_a_killed_command_leaves_nothing_and_works_the_next_time(transactional_db, tmp_path, command):
    assert kills.during_a_command(command, tmp_path, times=1) == 1


def test_a_killed_first_start_does_not_spoil_the_next(tmp_path):
    folders = (tmp_path / str(n) for n in count())
    assert kills.during_a_first_start(lambda: {"TOPDOG_DATA": next(folders), "DATABASE_URL": ""}, times=2) == 2


def test_a_killed_first_start_on_postgresql_does_not_spoil_the_next():
    with Postgres() as postgres:
        databases = (postgres.create(f"first_{n}") for n in count())
        assert kills.during_a_first_start(lambda: {"DATABASE_URL": next(databases)}, times=2) == 2
