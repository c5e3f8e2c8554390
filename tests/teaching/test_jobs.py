import itertools
import json
from dataclasses import replace

import pytest

from answertree.files import Problem
from answertree.problem import Script
from answertree.teaching.jobs import Driver, Job, Runtime, Setup, request_for
from answertree.teaching.playing import Player
from answertree.teaching.wire import from_json, to_json
from answertree.teaching.worker import Open, perform

SETUP = Setup(Runtime.PAGE)


def job(name, then=lambda result: None):
    return Job(SETUP, str(name), then)


def names(jobs):
    return [each.request for each in jobs]


def test_a_round_is_taken_only_as_there_is_room_and_sequels_come_first():
    numbers = itertools.count()
    driver = Driver(jobs for jobs in [(job(n, lambda result: [job(result)]) for n in numbers)])
    first, second = driver.next_jobs(2)
    assert names([first, second]) == ["0", "1"]
    driver.receive(second, "again")
    assert driver.next_jobs(0) == []
    assert names(driver.next_jobs(2)) == ["again", "2"]
    assert next(numbers) == 3


def test_the_next_round_waits_for_every_result_but_the_driver_does_not():
    def rounds():
        results = []
        yield [job("a", results.append), job("b", results.append)]
        yield []
        yield [job("".join(results), results.append)]
        return results

    driver = Driver(rounds())
    a, b = driver.next_jobs(5)
    driver.receive(b, "B")
    assert (driver.next_jobs(5), driver.done) == ([], False)
    driver.receive(a, "A")
    (last,) = driver.next_jobs(5)
    driver.receive(last, last.request)
    assert (driver.next_jobs(5), driver.done, driver.result) == ([], True, ["B", "A", "BA"])


def test_a_problem_crosses_as_json_whole():
    script = Script("print('é \ud800')", "a.py", False, (("data.csv", "1,2"),))
    problem = Problem("a", script, points=2.5, grading=replace(script, name="b.py"))
    assert from_json(Problem, json.loads(to_json(problem))) == problem


@pytest.mark.parametrize(
    "change", [{"id": 1}, {"script": None}, {"points": True}, {"waived": "ab"}, {"extra": 1}]
)
def test_json_of_another_shape_is_refused(change):
    with pytest.raises(ValueError, match="expected"):
        from_json(Problem, json.loads(to_json(Problem("a", Script("pass")))) | change)


def test_any_host_that_passes_json_can_be_the_worker():
    problem = Problem("a", Script("import random\nassert input() == str(random.randint(9, 9))"))
    perform(request_for(Open((problem,), ("random",))), print)
    driver, reports = Driver(Player(SETUP, 10**30).play(["9"])), []
    while jobs := driver.next_jobs(1):
        driver.receive(jobs[0], json.loads(to_json(perform(jobs[0].request, reports.append))))
    assert (driver.result.status, driver.result.score) == ("correct", 1)
    assert [report["status"] for report in reports] == ["waiting"]
