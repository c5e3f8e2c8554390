"""A pool through the commands, in the page's own Python."""

import gzip
import zipfile

from answertree.host.building import build_scorm, build_site
from answertree.host.drawing import first_views
from answertree.host.preview import Preview
from answertree.problem import run
from answertree.teaching.source import load, load_any
from tests.disk import write
from tests.host.check.test_command import answertree, check

# Of seeds 1 to 6, it fails on 3 and 4.
FRAGILE = """\
import random
n = int(random.random() * 10)
word = f"w{random.randint(1, 10**6)}"
assert input(f"There are {12 // (n - 2)}. Say {word}.") == word
"""
SECRETIVE = """\
import random
from answertree.author import ask_all, blank
n = random.randint(10**8, 10**9)
steps = blank.order([f"step {k}" for k in range(9)])
pairs = blank.match({f"left {k}": f"right {k}" for k in range(9)})
number = blank.number(n, slips={n + 1: f"It is {n}."})
ask_all(f"{number} {blank.text(f'word{n}')} {steps} {pairs}")
print(f"It was {n}.")
"""


def test_a_course_ships_views_that_give_nothing_away_and_are_not_all_cached(tmp_path):
    files = {"course.toml": 'pool = 3\n[variants]\nann = 9\n[[assignment]]\nfolder = "hw"'}
    files |= {"hw/a.py": SECRETIVE, "hw/a_Solution.py": "print('The whole solution')"}
    course = load_any(write(tmp_path / "term", files), building=True)
    views, [source] = first_views(course), course.sources
    build_site(course, tmp_path / "site", views=views)
    for seed in (1, 2, 3, 9):
        [file] = (tmp_path / "site").glob(f"assets/view-{seed}.*")
        text = gzip.decompress(file.read_bytes()).decode()
        number = run(source.assignment.problems[0].script, seed, ()).prompts[0].blanks[0].right
        assert len(number) == 9 and number not in text and "whole solution" not in text
        for noun in ("step", "right"):  # nor is the right order anywhere in it
            places = [piece[:1] for piece in text.split(f"{noun} ")[1:]]
            assert len(places) >= 9 and "012345678" not in "".join(places)
    assert "view-" not in (tmp_path / "site" / "service-worker.js").read_text(encoding="utf-8")
    build_scorm(source, tmp_path / "hw.zip", views=views)
    with zipfile.ZipFile(tmp_path / "hw.zip") as package:
        assert f"assets/{file.name}" in package.namelist()
        assert file.name in package.read("imsmanifest.xml").decode()


def test_a_broken_pool_stops_the_build_until_the_line_from_check_is_added(tmp_path):
    folder = write(tmp_path / "hw", {"a.py": FRAGILE, "assignment.toml": "pool = 6"})
    refused = answertree("build", folder, "-o", tmp_path / "site")
    assert refused.exit_code == 2 and not (tmp_path / "site").exists()
    assert "a.py fails before its first question, on seeds 3, 4." in refused.stderr
    assert "ZeroDivisionError" in refused.stderr

    before, students = load(folder).assignment, [f"s{n}" for n in range(100)]
    report = check(folder, "--native")
    assert report["problems"][0]["seeds"] == 6
    assert [each["brokenSeed"] for each in report["replacements"]] == [3, 4]
    line = report["replacements"][0]["toml"]
    assert line in answertree("check", folder, "--native").stdout
    write(folder, {"assignment.toml": f"pool = 6\n{line}"})
    after = load(folder).assignment
    for student in students:
        moved = after.seed_for(student) != before.seed_for(student)
        assert moved == (before.seed_for(student) in (3, 4))
    assert check(folder, "--native")["findings"] == []
    assert answertree("build", folder, "-o", tmp_path / "site").exit_code == 0


def test_check_keeps_earlier_replacements_and_still_takes_seeds_and_rosters(tmp_path):
    settings = 'id = "hw"\npool = 3\nreplace_seeds = { 1 = 6, 2 = 4 }\n[variants]\nann = 3'
    folder = write(tmp_path / "hw", {"a.py": FRAGILE, "assignment.toml": settings})
    report = check(folder, "--native")
    of_4, of_3 = (each["seed"] for each in report["replacements"])
    line = f"replace_seeds = {{ 1 = 6, 2 = {of_4}, 3 = {of_3} }}"
    assert report["replacements"][0]["toml"] == line
    assert [each["student"] for each in report["proposals"]] == ["ann"]

    few = check(folder, "--native", "--seeds=2")
    assert (few["problems"][0]["seeds"], few["findings"]) == (2, [])
    student = next(s for s in map(str, range(99)) if load(folder).assignment.seed_for(s) == 4)
    roster = write(tmp_path, {"class.csv": f"id\n{student}\n"}) / "class.csv"
    report = check(folder, "--native", "--roster", roster)
    assert report["problems"][0]["seeds"] == 1
    assert [each["seed"] for each in report["proposals"]] == [report["replacements"][0]["seed"]]


def test_run_names_the_seed_of_an_id_that_was_taken_for_one(tmp_path):
    folder = write(tmp_path / "hw", {"a.py": FRAGILE, "assignment.toml": "pool = 2"})
    own = load(folder).assignment.seed_for("130")
    assert f"give --seed {own}." in answertree("run", folder, "--native", "--seed=130").stderr
    assert "--seed" not in answertree("run", folder, "--native", f"--seed={own}").stderr


def test_the_preview_reloads_first_and_then_tries_the_pool(tmp_path):
    folder = write(tmp_path / "hw", {"a.py": FRAGILE, "assignment.toml": "pool = 6"})
    preview = Preview(folder, tmp_path / "builds")
    preview.refresh()
    assert preview.refresh().errors == ()
    assert "on seeds 3, 4" in preview.try_pools().errors[0]
    write(folder, {"assignment.toml": "pool = 2 # mended"})
    mended = preview.refresh()
    assert mended.errors == () and b"firstViews" not in preview.read("index.html")[0]
    assert preview.try_pools() == mended and b"firstViews" in preview.read("index.html")[0]


def test_without_deno_a_pool_is_built_with_a_warning_and_no_first_views(tmp_path, monkeypatch):
    monkeypatch.setattr("answertree.host.drawing.find_deno", lambda: None)
    folder = write(tmp_path / "hw", {"a.py": FRAGILE, "assignment.toml": "pool = 2"})
    built = answertree("build", folder, "-o", tmp_path / "site")
    assert built.exit_code == 0 and "the pool was not tried" in built.stderr
    assert b"firstViews" not in (tmp_path / "site" / "index.html").read_bytes()


def test_a_seed_of_the_pool_that_is_left_unchecked_is_a_fault(tmp_path):
    settings = "pool = 60\ntime_limit = 0.1"
    folder = write(tmp_path / "hw", {"a.py": "while True: pass", "assignment.toml": settings})
    report = check(folder, "--native")
    assert sorted(each["kind"] for each in report["findings"]) == ["hang", "unchecked"]
    assert sum(len(each["seeds"]) for each in report["findings"]) == 60
