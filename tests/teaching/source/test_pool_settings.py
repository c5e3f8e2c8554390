import json

import pytest

from answertree.files import to_manifest
from answertree.teaching.errors import UserError
from answertree.teaching.site.changes import changes
from answertree.teaching.source import load, load_course
from answertree.teaching.source.starter import course_contents, starter_contents
from answertree.teaching.source.unpacking import folder_contents
from tests.disk import write


def loaded(folder, settings):
    return load(write(folder, {"a.py": "input()", "assignment.toml": f'id = "hw"\n{settings}'}))


@pytest.mark.parametrize(
    "line",
    [
        *(f"pool = {value}" for value in ("0", "-1", "2.5", "1001", "true", '"many"', "[1, 2]")),
        *(f"replace_seeds = {value}" for value in ("[7]", "{ a = 1 }", "{ 7 = -1 }")),
    ],
)
def test_a_bad_value_is_refused_on_its_line(tmp_path, line):
    with pytest.raises(UserError, match=r"line 2: `\w+` must be"):
        loaded(tmp_path, line)


def test_replacements_survive_being_written_out_and_idle_ones_are_noted(tmp_path):
    source = loaded(tmp_path / "a", "pool = 3\nreplace_seeds = { 2 = 51, 9 = 52 }")
    assert source.assignment.pool == (1, 51, 3)
    assert source.notes == ("`replace_seeds` does nothing for 9: the pool has no such seed.",)
    assert load(write(tmp_path / "b", folder_contents(source))).assignment.pool == (1, 51, 3)


def test_a_course_hands_down_its_pool(tmp_path):
    own = {"a": "", "b": "pool = 2", "c": "pool = false"}
    files = {f"{name}/assignment.toml": text for name, text in own.items()}
    files |= {f"{name}/p.py": "input()" for name in own}
    files["course.toml"] = "pool = 3" + "".join(f'\n[[assignment]]\nfolder = "{n}"' for n in own)
    write(tmp_path, files)
    assert [len(each.assignment.pool) for each in load_course(tmp_path).sources] == [3, 2, 0]
    assert load(write(tmp_path / "d", starter_contents(tmp_path / "d"))).assignment.pool == ()


def test_only_a_new_assignment_starts_with_a_pool(tmp_path):
    new, old, term = tmp_path / "new", write(tmp_path / "old", {"a.py": "input()"}), tmp_path / "t"
    sources = [load(write(folder, starter_contents(folder))) for folder in (new, old)]
    sources += load_course(write(term, course_contents(term))).sources
    assert [len(each.assignment.pool) for each in sources] == [50, 0, 50]


@pytest.mark.parametrize(
    ("before", "after", "warning"),
    [
        ("pool = 3", "pool = 3\ntitle = 'New'", None),
        ("", "pool = 3", "`pool` is new, so most students get another seed"),
        ("pool = 3", "pool = 4", "`pool` was 3"),
        ("pool = 3", "", "`pool` was 3"),
        ("pool = 3", "pool = 3\nreplace_seeds = { 2 = 9 }", "to whoever had seed 2."),
        ("pool = 3", "pool = 3\nsalt = 'x'", "`salt` is new"),
    ],
)
def test_a_rebuild_says_whom_it_moves(tmp_path, before, after, warning):
    site = json.dumps({"assignment": to_manifest(loaded(tmp_path, before).assignment)})
    page = f'<script id="answertree-site">{site}</script>'.encode()
    said = changes([page], [loaded(tmp_path, after)])
    assert [warning in each for each in said] == ([True] if warning else [])
