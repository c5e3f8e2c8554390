"""Whose work it is and for which assignment, when IDs, addresses and scripts change."""

import json
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

import pytest

from answertree.files import Problem, derive_seed, id_key, read_saved, to_manifest
from answertree.problem import Script
from tests.worksheet.driver import EIGEN, THREE_PARTS, Tab, answers_in, as_stored, assignment_of

SAMPLES = Path(__file__).parent.parent / "files" / "samples"
RELEASED = json.loads((SAMPLES / "format-1-browser.json").read_text())
ITS_ASSIGNMENT = assignment_of(*RELEASED["scripts"].values())


def released_storage(student):
    keys = ((key.split("/"), text) for key, text in RELEASED["localStorage"].items())
    return [
        {"address": None, "tab": parts[3], "name": parts[4], "text": text, "live": False}
        for parts, text in keys
        if len(parts) == 5 and id_key(unquote(parts[2])) == student
    ]


def keeping(tab):
    return tab.reply["keeping"]


def test_each_spelling_of_an_id_has_its_key():
    cases = json.loads((SAMPLES / "ids.json").read_text())
    assert {typed: id_key(typed) for typed in cases} == cases


@pytest.mark.parametrize(
    ("pattern", "typed", "fits"),
    [
        (r"s\d{,8}", "S123", True),
        (r"\w+", "josé", True),
        ("[0-9]{3}", "\ufeff130\u200e", True),
        ("[0-9]{3}", "1300", False),
        ("", "\u200e", False),
        ("", "x" * 201, False),
    ],
)
def test_an_id_is_held_to_the_pattern_as_python_reads_it(pattern, typed, fits):
    tab = Tab(assignment_of(EIGEN, id_pattern=pattern), typed)
    asked = tab.call("identify", assignment=to_manifest(tab.assignment), student=typed)
    assert (asked["fits"], keeping(tab)["id"]) == (fits, "fits" if fits else "refused")
    assert ("keep" in tab.opening) == fits


def test_a_new_pattern_does_not_lock_a_student_out_of_their_work():
    tab = Tab(EIGEN).work("2").reloaded(assignment_of(EIGEN, id_pattern="s[0-9]+"))
    assert (keeping(tab)["id"], tab.texts()) == ("misfit", ["2", ""])


def test_an_unseen_character_picks_no_other_variant_but_work_done_under_one_keeps_its_seed():
    assert Tab(EIGEN, "131\u200e").download()[0]["seed"] == "131"
    for typed in ("131", "131\u200e"):
        tab = Tab(ITS_ASSIGNMENT, typed, stored=released_storage("131")).reloaded()
        assert tab.texts() == ["pasted", ""]
        assert tab.download()[0]["seed"] == str(derive_seed("131\u200e"))
    owner = Tab(ITS_ASSIGNMENT, "131").open(RELEASED["fileOfPastedId"])["foreign"]
    assert (owner["student"], owner["switchable"]) == ("131\u200e", True)


def test_two_ids_on_one_seed_are_two_students_and_two_spellings_are_one():
    seed = derive_seed("s77")
    assert Tab(EIGEN, str(seed)).open(Tab(EIGEN, "s77").work("2").download())["foreign"]
    assert Tab(EIGEN, "1001").open(Tab(EIGEN, "001001").work("2").download())["opened"]


def test_the_first_releases_storage_and_file_open_whole():
    stored = released_storage("130")
    from_storage, from_file = Tab(ITS_ASSIGNMENT, stored=stored), Tab(ITS_ASSIGNMENT)
    assert from_storage.opening["gathered"] == {
        "spent": [],
        "copies": list(range(len(stored))),
        "damaged": False,
    }
    from_file.open(RELEASED["file"])
    for tab, last in ((from_storage, "last key"), (from_file, "")):
        assert (tab.texts(1), tab.texts(2)) == (["b", "b2", last], ["7", "1 2; 3"])
        assert tab.problem(2)["stranded"] == []
        assert tab.do("step", 1, by=-1).texts() == ["a", "a2", "a3"]


def test_the_first_releases_storage_is_copied_once_and_never_undoes_later_work():
    stored = released_storage("130")
    tab = Tab(ITS_ASSIGNMENT, stored=stored).do("draft", 3, text="").do("reset", problem=2)
    tab = tab.reloaded(stored=stored)
    assert (tab.texts(1), tab.texts(2)) == (["b", "b2", ""], [""])
    assert len(tab.opening["gathered"]["copies"]) == len(stored)


def test_another_address_gives_its_work_on_the_same_scripts_and_is_never_touched():
    there = Tab(assignment_of(EIGEN, THREE_PARTS), address="/old/").work("2").work("a", problem=2)
    stored = as_stored([there.save()], there.enter(2, "b", problem=2).log, "/old/")

    moved = Tab(there.assignment, stored=stored)
    assert (moved.texts(1), moved.texts(2)) == (["2", ""], ["a", "b", ""])
    assert moved.opening["gathered"] == {"spent": [], "copies": [0, 1], "damaged": False}
    assert keeping(moved)["elsewhere"] is None

    edited = assignment_of(EIGEN, THREE_PARTS + "print('Done')")
    for take, texts in ((True, ["a", "b", ""]), (False, [""])):
        tab = Tab(edited, stored=stored)
        assert (tab.texts(1), tab.texts(2), tab.tried(1, 2)) == (["2", ""], [""], [])
        assert tab.opening["gathered"] == {"spent": [], "copies": [], "damaged": False}
        assert (keeping(tab)["elsewhere"], keeping(tab)["setAside"]) == ("/old/", [])
        tab.send("adopt", take=take)
        tab = tab.reloaded(stored=stored)
        assert (tab.texts(2), keeping(tab)["elsewhere"]) == (texts, None)


def test_a_file_for_other_scripts_from_another_address_is_added_only_on_request():
    file = Tab(THREE_PARTS, address="/algebra/").work("2").download()
    assert Tab(THREE_PARTS, address="/moved/").open(file)["opened"]
    assert Tab(EIGEN, address="/algebra/").open(file)["opened"]
    tab = Tab(EIGEN, address="/physics/")
    assert (tab.open(file)["foreign"]["reason"], tab.texts()) == ("scripts", [""])
    assert (tab.open(file, anyway=True)["opened"], tab.texts()) == (True, ["2", ""])


def test_work_follows_a_renamed_script():
    tab, renamed = Tab(EIGEN).work("2"), assignment_of(Problem("new-name", Script(EIGEN)))
    opened = Tab(renamed)
    opened.open(tab.download())
    for again in (tab.reloaded(renamed), opened):
        assert (again.texts(), keeping(again)["setAside"]) == (["2", ""], [])


def test_work_on_a_former_variant_is_named_once_and_stays_within_reach():
    plain = assignment_of(EIGEN)
    before = Tab(plain).work("2")
    state, log = before.save(), before.do("draft", 2, text="[1,").log
    tab = Tab(replace(plain, salt="spring"), states=[state], events=log)
    aside = [{"problem": "p1", "number": 1, "labels": ["2", "[1,"]}]
    assert (keeping(tab)["setAside"], keeping(tab)["newlyAside"]) == (aside, True)
    assert (tab.texts(), keeping(tab.reloaded())["newlyAside"]) == ([""], False)

    file = tab.download()
    assert [work.answers for work in read_saved(json.dumps(file)).problems] == [()]
    elsewhere = Tab(tab.assignment)
    elsewhere.open(file)
    assert elsewhere.reloaded(plain).texts() == ["2", "[1,"]


def test_an_older_site_carries_a_new_problems_answers_from_file_to_file():
    newer = assignment_of(EIGEN, THREE_PARTS)
    tab = Tab(replace(newer, problems=newer.problems[:1]))
    reply = tab.open(Tab(newer).work("2").work("a", problem=2).download())
    assert [notice["key"] for notice in reply["notices"]] == ["keeping.other_problems"]
    assert [answers_in(problem) for problem in tab.reloaded().download()] == [["2"], ["a"]]
    assert tab.reloaded(newer).texts(2) == ["a", ""]
