"""The UI's own `Exercise` against the core, for orders of replies that a browser seldom shows."""

from importlib import import_module

import pytest

from tests.disk import ROOT
from tests.worksheet.driver import THREE_PARTS, Tab


@pytest.fixture
def tab():
    return Tab(THREE_PARTS).work("a", "a2", "a3").work("b", "b2")


@pytest.fixture
def exercise(tab, monkeypatch):
    """On branch "a" by an arrow, event 1, which the core has not applied yet."""
    monkeypatch.syspath_prepend(ROOT / "web" / "page")
    about = {"id": "p1", "title": "", "points": 1, "markedLater": False}
    about |= {"manual": False, "practice": False}
    exercise = import_module("ui.exercise").Exercise(1, about)
    exercise.update(tab.problem(), 0)
    step = {"type": "step", "by": 1, "problem": "p1", "place": tab.part(1)["place"]}
    exercise.foreseen = [(step, *tab.call("foresee", events=[step])["views"])]
    exercise.note(1, step)
    return exercise


def open_fields(exercise):
    return [part["text"] for part in exercise.parts()[: exercise.first_locked()]]


def test_a_reply_from_before_the_arrow_does_not_take_the_branch_back(tab, exercise):
    exercise.update(tab.problem(), 0)
    assert open_fields(exercise) == ["a", "a2", "a3"]


def test_a_new_worker_does_not_lock_the_branch(tab, exercise):
    exercise.update(tab.reloaded(run=False).problem(), 1)
    assert open_fields(exercise) == ["a", "a2", "a3"]


def test_the_wait_for_a_new_worker_is_painted_out(tab, exercise):
    exercise.update(tab.reloaded(run=False).problem(), 1)
    exercise.needs_painting = False
    exercise.update(tab.do("step", 1, by=1).problem(), 1)
    assert exercise.needs_painting


def test_the_cores_view_wins_if_it_differs(tab, exercise):
    exercise.update(tab.do("step", 1, by=1).enter(3, "other").problem(), 1)
    exercise.acknowledge(1)
    assert open_fields(exercise) == ["a", "a2", "other"]
    assert not exercise.is_busy()
