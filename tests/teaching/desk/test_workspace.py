"""What "Open assignment" makes of files as teachers really hand them over."""

import io
import json
import unicodedata
import zipfile
from dataclasses import replace

import pytest

from answertree.teaching.desk import opening
from answertree.teaching.errors import UserError
from answertree.teaching.source import load_any
from answertree.teaching.source.problem_set import write_problem_set
from tests.disk import write
from tests.teaching.desk.asking import Asker

SETTINGS = 'title = "Übung"\ninclude = ["data/größen.csv"]\n[[problem]]\nscript = "über.py"\n'
WEEK = {
    "assignment.toml": SETTINGS,
    "über.py": 'print("Größe in €?", open("data/größen.csv").read())\ninput()\n',
    "über_Solution.py": "print(4)\n",
    "data/größen.csv": "höhe\n3\n",
}
ANSWERED = json.dumps([{"code": "input()", "studentId": "130", "inputs": [{"value": "4"}]}])


@pytest.fixture
def ask(tmp_path):
    return Asker(tmp_path / "desk")


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def inside(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def zip_of(files, encoding=None):
    """With an encoding, names are written in it with no flag to say so."""
    buffer, names = io.BytesIO(), {}
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, (name, content) in enumerate(files.items()):
            if encoding and not name.isascii():
                raw = name.encode(encoding)
                name = f"~{number}".ljust(len(raw), "~")
                names[name.encode()] = raw
            archive.writestr(name, content)
    data = buffer.getvalue()
    for stand_in, raw in names.items():
        data = data.replace(stand_in, raw)
    return data


def give(ask, files):
    """Do as the page does."""
    contents = [as_bytes(content) for content in files.values()]
    sizes = [[name, len(content)] for name, content in zip(files, contents, strict=True)]
    wanted = ask("workspace.choose", sizes=sizes)
    write(ask.desk.root, {path: contents[number] for number, path in wanted["paths"]})
    return ask("workspace.open", notes=wanted["notes"])


def kept(ask, opened):
    folder = ask.desk.root / opened["folder"]
    return {name: (folder / name).read_bytes() for name in opened["files"]}


def adopt(ask, opened):
    return write(ask.desk.work / opened["name"], kept(ask, opened))


def as_macos_does():
    files = {unicodedata.normalize("NFD", name): text for name, text in WEEK.items()}
    forks = {f"._{name}": b"\0\5\26\7" for name in files if "/" not in name}
    entries = inside("week1", files | {"": "", ".DS_Store": b"\0"})
    return zip_of(entries | inside("__MACOSX/week1", forks), "utf-8")


def as_windows_does():
    return zip_of(inside("week1", WEEK | {"desktop.ini": "", "Thumbs.db": b"\0"}), "cp850")


def with_backslashes():
    files = inside("week1", WEEK | {"data/": ""})
    return zip_of({name.replace("/", "\\"): text for name, text in files.items()})


TOOLS_FILES = {
    ".git/HEAD": "ref",
    "__pycache__/über.pyc": b"\0",
    "env/pyvenv.cfg": "",
    "env/lib/six.py": "",
    "site/answertree-files.json": "[]",
    "site/assets/page.js": "",
    "../../outside.py": "",
}


@pytest.mark.parametrize(
    "files",
    [
        pytest.param(inside("week1", WEEK | TOOLS_FILES), id="folder"),
        pytest.param({"Archive.zip": as_macos_does()}, id="macOS"),
        pytest.param({"WEEK1.ZIP": as_windows_does()}, id="Windows"),
        pytest.param({"x.zip": with_backslashes()}, id="PowerShell"),
        pytest.param(
            {"week1 (2).zip": zip_of(WEEK | TOOLS_FILES)}, id="no folder, second download"
        ),
        pytest.param(
            {"main.zip": zip_of(inside("main", inside("week1", WEEK) | {"README.md": "Hi"}))},
            id="in a repository",
        ),
    ],
)
def test_every_form_opens_as_the_same_folder(ask, files):
    opened = give(ask, files)
    assert (opened["name"], opened["notes"]) == ("week1", [])
    assert kept(ask, opened) == {name: text.encode() for name, text in WEEK.items()}


def test_a_name_pasted_from_the_finder_still_finds_its_file(ask):
    split = {name: unicodedata.normalize("NFD", text) for name, text in WEEK.items()}
    (source,) = load_any(adopt(ask, give(ask, inside("week1", split)))).sources
    (problem,) = source.assignment.problems
    assert (problem.id, len(problem.script.files)) == ("über", 1)
    assert problem.solution.code == "print(4)\n"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_text_becomes_utf8_and_the_old_bytes_are_known(ask, encoding):
    old = {name: text.encode(encoding) for name, text in WEEK.items()}
    opened = give(ask, inside("week1", old))
    assert kept(ask, opened) == {name: text.encode() for name, text in WEEK.items()}
    assert (ask.desk.root / opened["recoded"]["über.py"]).read_bytes() == old["über.py"]


def test_only_a_folder_that_is_as_it_was_given_can_be_saved_back(ask):
    assert give(ask, inside("week1", WEEK))["within"] == []
    assert give(ask, inside("term/week1", WEEK))["within"] == ["week1"]
    assert give(ask, {"week1.zip": zip_of(WEEK)})["within"] is None


def test_a_lone_script_and_loose_scripts_open(ask):
    opened = give(ask, {"sums.py.txt": "input()"})
    assert (opened["name"], opened["files"]) == ("sums", ["sums.py"])
    assert give(ask, {"a.py": "input()", "b.py": "input()"})["files"] == ["a.py", "b.py"]


@pytest.mark.parametrize("packed", [False, True])
def test_a_problem_set_becomes_a_folder_with_the_same_assignment(ask, tmp_path, packed):
    source = load_any(write(tmp_path / "week1", WEEK))
    files = {"set.json": write_problem_set(source, for_grader=True)}
    opened = give(ask, {"set.zip": zip_of(files)} if packed else files)
    assert load_any(adopt(ask, opened)).assignment == source.assignment


def test_nothing_about_students_is_kept_with_the_folder(ask):
    theirs = {"grades.csv": "id\n130", "in/130.json": ANSWERED, "all.zip": zip_of({})}
    opened = give(ask, inside("week1", WEEK | theirs | {"notes.md": "Mine"}))
    assert opened["files"] == sorted([*WEEK, "notes.md"])
    assert opened["notes"] == [
        "Left out, since no problem uses them: all.zip, grades.csv, in/130.json."
    ]


def test_broken_settings_open_to_be_mended_with_every_file_that_they_may_name(ask):
    opened = give(ask, inside("week1", WEEK | {"assignment.toml": "x =", "130.json": ANSWERED}))
    assert opened["files"] == sorted(WEEK)


def test_a_course_takes_in_the_bank_beside_it(ask, tmp_path):
    files = {
        "course/course.toml": '[[assignment]]\nfolder = "week1"',
        "course/week1/assignment.toml": '[[problem]]\nscript = "../../bank/a.py"',
        "bank/a.py": "input()",
        "bank/a_Solution.py": "print(1)",
        "old/b.py": "input()",
    }
    opened = give(ask, {"term.zip": zip_of(files)})
    (before,), (after,) = (
        load_any(folder).sources
        for folder in (write(tmp_path, files) / "course", adopt(ask, opened))
    )
    assert after.assignment == before.assignment
    assert opened["notes"] == [
        "bank lay beside course, which uses it. It is now inside.",
        "Only course was opened, and not old.",
    ]


def locked():
    data = bytearray(zip_of({"a.py": "input()"}))
    data[data.index(b"PK\1\2") + 8] |= 1
    return bytes(data)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"sheet.pdf": "%PDF"}, "sheet.pdf cannot be opened here"),
        ({"assignment.toml": SETTINGS}, "holds only settings"),
        ({"a.zip": ""}, "a.zip is empty"),
        ({"a.zip": zip_of({})}, "It is empty"),
        ({"a.zip": zip_of(WEEK)[:-40]}, "a.zip is not a zip, or is damaged or cut short"),
        ({"a.zip": locked()}, "locked with a password"),
        ({"a.zip": zip_of({"talk.pptx": "x"})}, "has no problem scripts .*It holds talk.pptx"),
        ({"a.zip": zip_of({"answertree-files.json": "", "index.html": ""})}, "built for students"),
        ({"a.zip": zip_of({"w1/a.py": "1", "w2/a.py": "1"})}, r"several assignments \(w1, w2\)"),
        ({"a.zip": zip_of({"1.json": ANSWERED, "2.json": ANSWERED})}, "holds students' saved work"),
        ({"130.json": ANSWERED}, "130.json is a student's saved work. Open the assignment"),
        ({"data.json": "[1]"}, "^data.json is not a problem set"),
        ({"a.zip": zip_of({"a.py": "1", "a.py/b.py": "1"})}, "Cannot write a/a.py"),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause_and_the_work_is_untouched(ask, files, cause):
    write(ask.desk.work, {"mine/a.py": "input()"})
    with pytest.raises(UserError, match=cause):
        give(ask, files)
    assert [path.name for path in ask.desk.work.rglob("*")] == ["mine", "a.py"]


def test_what_is_huge_is_judged_by_its_size_and_never_read(ask, monkeypatch):
    with pytest.raises(UserError, match=r"all\.zip is 3,000 MB"):
        ask("workspace.choose", sizes=[["all.zip", 3_000_000_000]])
    with pytest.raises(UserError, match="Documents holds 6,000 files"):
        ask("workspace.choose", sizes=[[f"Documents/{n}.py", 1] for n in range(6000)])
    wanted = ask("workspace.choose", sizes=[["w/film.mp4", 10**9], ["w/a.py", 9]])
    assert [number for number, _ in wanted["paths"]] == [1]
    assert wanted["notes"] == ["Left out, since the desk takes no file over 50 MB: w/film.mp4."]
    monkeypatch.setattr(opening, "MAX_FILE_BYTES", 1_000_000)
    with pytest.raises(UserError, match=r"a\.py is 2 MB"):
        give(ask, {"swells.zip": zip_of({"a.py": " " * 2_000_000})})


@pytest.mark.parametrize("example", ["starter", "linear-algebra", "gallery", "course"])
def test_each_example_is_whole_and_survives_saving_and_opening(ask, example):
    opened = ask("workspace.start", example=example)
    files = kept(ask, opened)
    adopt(ask, opened)
    plan = ask("publishing.plan")
    assert (plan["notes"], plan["released"]) == ([], False)
    saved = ask("workspace.pack")
    again = give(ask, {saved["name"]: (ask.desk.root / saved["path"]).read_bytes()})
    assert (again["name"], kept(ask, again), again["notes"]) == (opened["name"], files, [])


@pytest.mark.parametrize("example", ["starter", "linear-algebra", "course", "new-course"])
def test_two_copies_of_an_example_never_share_students_stored_answers(ask, example):
    def assignment():
        folder = ask.desk.root / ask("workspace.start", example=example)["folder"]
        return load_any(folder).sources[0].assignment

    first, second = assignment(), assignment()
    assert first.id != second.id
    assert replace(first, id="") == replace(second, id="")


def test_a_new_course_has_the_title_that_was_typed(ask):
    adopt(ask, ask("workspace.start", example="new-course", title='Calculus: "I" \\ 2/3'))
    outline = ask("workspace.outline")
    assert (outline["course"], outline["title"]) == (True, 'Calculus: "I" \\ 2/3')
    assert [(one["folder"], one["problems"]) for one in outline["assignments"]] == [("week1", 1)]
