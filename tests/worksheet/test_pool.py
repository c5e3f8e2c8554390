"""A pool: who gets which variant, and whose a file is when classmates share one."""

import json
from collections import Counter
from dataclasses import replace
from itertools import count

from answertree.files import from_manifest, pool_seeds, to_manifest, variant_key
from answertree.teaching.source import load
from answertree.worksheet.practice import next_variant
from answertree.worksheet.sheet import Worksheet
from tests.disk import ROOT, write
from tests.worksheet.driver import EIGEN, Tab, answers_in, assignment_of

SAMPLES = ROOT / "tests" / "files" / "samples"
POOLED = assignment_of(EIGEN, pool=pool_seeds(50, ""))
DRAWN = "import random\nassert input(f'Repeat {random.random()}') == 'no'"


def twin_of(student):
    return next(f"t{n}" for n in count() if POOLED.seed_for(f"t{n}") == POOLED.seed_for(student))


def test_ids_get_the_seeds_that_they_always_have(tmp_path):
    sample = json.loads((SAMPLES / "pool-seeds.json").read_text(encoding="utf-8"))
    write(tmp_path, {"a.py": DRAWN, "assignment.toml": sample["settings"]})
    assignment = load(tmp_path).assignment
    for each in (assignment, from_manifest(to_manifest(assignment))):
        assert {student: each.seed_for(student) for student in sample["seeds"]} == sample["seeds"]


def test_a_class_is_spread_over_the_pool_anew_for_each_assignment():
    students, next_week = [str(50 * n) for n in range(2000)], replace(POOLED, id="next")
    shares = Counter(map(POOLED.seed_for, students))
    assert set(shares) == set(range(1, 51)) and max(shares.values()) < 70
    assert sum(POOLED.seed_for(each) == next_week.seed_for(each) for each in students) < 70


def test_a_stored_file_of_a_pool_opens_whole_for_its_owner_alone():
    saved = (SAMPLES / "format-1-pool.json").read_bytes()
    tab = Tab(POOLED, "S0130")
    assert tab.open(saved)["opened"]
    assert (len(tab.texts()), tab.problem()["status"]) == (2, "correct")

    twin = Tab(POOLED, twin_of("s0130"))
    owner = twin.open(saved)["foreign"]
    assert (owner["student"], owner["reason"], twin.texts()) == ("s0130", "student", [""])


def test_a_file_with_no_id_is_not_taken_for_the_students_by_its_seed():
    [problem] = Tab(POOLED).work("2").download()
    del problem["studentId"]
    reply = Tab(POOLED).open([problem])
    assert not reply["opened"] and not reply["foreign"]["switchable"]


def test_answers_that_python_never_saw_stay_with_their_variant_when_it_is_replaced():
    before, after = (assignment_of(DRAWN, pool=(seed,)) for seed in (10**30 + 1, 77))
    log = Tab(before).work("no").log
    moved = Tab(after, events=log)
    keeping = moved.reply["keeping"]
    assert moved.texts() == [""] and keeping["newlyAside"]
    assert keeping["setAside"] == [{"problem": "p1", "number": 1, "labels": ["no"]}]
    assert moved.reloaded(before).problem()["status"] == "correct"

    ids = {"assignmentId": "homework", "problemId": "p1", "studentId": "130"}
    file = [{**ids, "inputs": [], "pendingEvents": log}]
    assert Tab(after).open(file)["foreign"]["reason"] == "variant"
    assert Tab(before).open(file)["opened"]

    del log[0]["place"]["seed"]  # as earlier releases logged it
    assert Tab(before, events=log).texts() == ["no"]


def test_practice_goes_through_the_rest_of_the_pool():
    pooled = assignment_of(DRAWN, pool=(1, 2, 3, 4))
    seeds = {replace(pooled, practising=n).seed_for("130") for n in range(1, 4)}
    assert seeds == {1, 2, 3, 4} - {pooled.seed_for("130")}
    apart = replace(pooled, variants={variant_key(pooled.id, "130"): 9})
    assert {replace(apart, practising=n).seed_for("130") for n in range(1, 5)} == {1, 2, 3, 4}


def test_practice_is_not_offered_once_a_pool_has_nothing_else():
    pair = assignment_of(DRAWN, pool=(1, 2))
    assert next_variant(Worksheet(pair, "130"), "p1", 1) == 1
    assert next_variant(Worksheet(replace(pair, practising=1), "130"), "p1", 2) is None
    manifests = (to_manifest(replace(pair, pool=pool)) for pool in ((1, 2), (1,)))
    assert [each["problems"][0]["practice"] for each in manifests] == [True, False]


def test_practice_that_shows_answers_never_shows_a_graded_variant():
    telling = assignment_of(DRAWN, pool=POOLED.pool, practice_answers=True)
    seeds = {replace(telling, practising=n).seed_for("130") for n in range(1, 101)}
    assert len(seeds) == 100 and seeds.isdisjoint(telling.pool)
    assert to_manifest(replace(telling, pool=(1,)))["problems"][0]["practice"]


def test_a_pasted_id_is_tidied_on_a_return_visit_too():
    state = Tab(POOLED, "s0130").work("2").save()
    [problem] = Tab(POOLED, "s0\u200b130", [state]).download()
    assert (problem["studentId"], answers_in(problem)) == ("s0130", ["2"])
