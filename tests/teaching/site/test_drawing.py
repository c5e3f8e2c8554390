"""What a pool's jobs come to, with this process as their worker."""

import json

import pytest

from answertree.host.kit import shipped_kit
from answertree.teaching.errors import UserError
from answertree.teaching.first_views import draw_first_views
from answertree.teaching.jobs import Cause, Driver, Failure
from answertree.teaching.source import load
from answertree.teaching.wire import to_json
from answertree.teaching.worker import perform
from tests.disk import write


def drawn(folder, code, *, stopped=None, **options):
    """`stopped` maps a job's number to how many of its runs begin before one hangs."""
    files = {"a.py": code, "a_Solution.py": "print('Thus.')"}
    source = load(write(folder, files | {"assignment.toml": 'id = "hw"\npool = 3'}))
    driver, done = Driver(draw_first_views(source, shipped_kit(), **options)), 0
    while jobs := driver.next_jobs(1):
        done, reports = done + 1, []
        perform(jobs[0].setup.opening, reports.append)
        result = json.loads(to_json(perform(jobs[0].request, reports.append)))
        if runs := (stopped or {}).get(done):
            result = Failure(Cause.TIME, reports=tuple(reports[:runs]))
        driver.receive(jobs[0], result)
    return driver.result["hw"]


def test_a_solution_is_in_the_views_only_once_released(tmp_path):
    assert "Thus." not in "".join(drawn(tmp_path, "input()").values())
    assert ["Thus." in v for v in drawn(tmp_path, "input()", solutions=True).values()] == [True] * 3


def test_a_refusal_before_the_first_question_stops_the_build(tmp_path):
    with pytest.raises(UserError, match=r"(?s)a\.py fails .* on seeds 1, 2, 3\..*Too soon"):
        drawn(tmp_path, "assert False, 'Too soon'\ninput()")


def test_a_hang_before_the_first_question_stops_the_build_at_once(tmp_path):
    with pytest.raises(UserError, match=r"(?s)on seed 2\..*time limit of 10 s"):
        drawn(tmp_path, "input()", stopped={2: 1, 3: 1})


def test_a_later_run_that_hangs_costs_only_that_view(tmp_path):
    assert list(drawn(tmp_path, "input()", stopped={2: 2})) == [1, 3]
