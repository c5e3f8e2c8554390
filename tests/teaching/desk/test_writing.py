"""What the Write tab asks: the list of files, the settings' form, new problems, and the preview."""

import json
import tomllib

import pytest

from answertree.files import from_manifest
from answertree.problem import run
from answertree.teaching.desk.completing import helpers
from answertree.teaching.errors import UserError
from answertree.teaching.source import load, load_any
from tests.disk import write
from tests.teaching.desk.asking import Asker

ASKS = "input('Why?')\n"
COMMENTED = """\
# About the week.
title = "Old"  # for students
salt = "spring"  # change it each term
description = \"\"\"
[[problem]] is only text here
\"\"\"

# The easy one.
[[problem]]
script = "a.py"

# The hard one.
[[problem]]
script = "b.py"  # by a colleague
points = 5
"""
LISTED = {"assignment.toml": COMMENTED, "a.py": ASKS, "b.py": ASKS}
COURSE = {
    "course.toml": 'coach = false\ntime_limit = 3\n[[assignment]]\nfolder = "one"\n'
    '[[assignment]]\nfolder = "two"\n',
    "bank/shared.py": ASKS,
    "one/assignment.toml": '[[problem]]\nscript = "../bank/shared.py"\n',
    "two/assignment.toml": '[[problem]]\nscript = "../bank/shared.py"\n'
    '[[problem]]\nscript = "x.py"',
    "two/x.py": ASKS,
}


class Writer:
    """Makes each change as the page's store does."""

    def __init__(self, root, files):
        self.ask = Asker(root)
        self.top = write(root / "work" / "week", files)

    def __call__(self, op, **arguments):
        change = self.ask(op, **arguments)
        write(self.top, change["write"])
        for old, new in change["rename"].items():
            (self.top / old).rename(self.top / new)
        for path in change["remove"]:
            (self.top / path).unlink()
        return change["open"]

    def set(self, key, typed, entry=None, path="assignment.toml"):
        self("settings.set", path=path, entry=entry, key=key, typed=typed)

    def text(self, path="assignment.toml"):
        return (self.top / path).read_text("utf-8")

    def show(self, opened, problem=0):
        return self.ask("previewing.show", folder="", problem=problem, opened=opened)

    @property
    def assignment(self):
        return load(self.top, building=True).assignment


def test_the_form_changes_only_its_own_line_and_keeps_every_comment(tmp_path):
    writer = Writer(tmp_path, LISTED)
    writer.set("title", 'A "new" one')
    writer.set("salt", "")
    writer.set("coach", False)
    writer.set("points", "2.5", entry=0)
    assert writer.text() == (
        COMMENTED.replace('"Old"', r'"A \"new\" one"')
        .replace("salt =", "# salt =")
        .replace('"""\n\n', '"""\ncoach = false\n\n')
        .replace('"a.py"\n', '"a.py"\npoints = 2.5\n')
    )


def test_a_value_goes_back_to_its_commented_line(tmp_path):
    hints = "# salt = the spice\n# time_limit = 10  # Seconds\n# [[problem]]\n# title = 'A'\n"
    writer = Writer(tmp_path, {"a.py": ASKS, "assignment.toml": f"# Mine\nid = 'a'\n{hints}"})
    for key, typed in (
        ("id", ""),
        ("id", "b's"),
        ("title", "T"),
        ("salt", "s"),
        ("time_limit", "3"),
    ):
        writer.set(key, typed)
    revived = hints.replace("# time_limit = 10", "time_limit = 3")
    assert writer.text() == f'# Mine\nid = "b\'s"\ntitle = "T"\nsalt = "s"\n{revived}'


def test_a_problem_moves_with_its_comments(tmp_path):
    writer = Writer(tmp_path, LISTED)
    writer("composing.move", folder="", place=1, by=-1)
    top, easy, hard = COMMENTED.split("\n\n")
    assert writer.text() == f"{top}\n\n{hard}\n{easy}\n"


@pytest.mark.parametrize(
    ("key", "typed", "complaint"),
    [
        ("time_limit", "soon", "^Seconds for one run must be a number"),
        ("time_limit", "nan", "must be a number"),
        ("pool", "2.5", "^Number of variants must be"),
        ("id_pattern", "[0-9", "not a regular expression"),
        ("submit_url", "javascript:1", "starts with https://"),
        ("include", "../secret.py", "outside the folder"),
    ],
)
def test_the_form_refuses_what_the_file_would(tmp_path, key, typed, complaint):
    with pytest.raises(UserError, match=complaint):
        Writer(tmp_path, LISTED).set(key, typed)


def test_every_field_reads_back_what_was_typed(tmp_path):
    writer = Writer(tmp_path, {"a.py": ASKS, "b.py": ASKS, "_c.py": "", "d.csv": "1"})
    typed = {
        **{"title": "Été", "description": "Two\nlines", "due": "2027-01-15T23:59:00-05:00"},
        **{"submit_url": "https://example.org", "language": "fr", "practice": False},
        **{"practice_answers": True, "coach": False, "pool": "12", "salt": "007"},
        **{"id_pattern": r"\d{7}", "id_example": "0012345", "id": "w1", "time_limit": "2.5"},
        **{"include": "_c.py\nd.csv", "packages": "numpy"},
    }
    for key, text in typed.items():
        writer.set(key, text)
    writer.set("manual", True, entry=1)
    form = writer.ask("settings.form", path="assignment.toml")
    assert {f["key"]: f["value"] for group in form["groups"] for f in group["fields"]} == typed
    assert [(p.id, p.manual) for p in writer.assignment.problems] == [("a", False), ("b", True)]


def test_in_a_course_the_form_shows_what_is_inherited_and_sets_the_schedule(tmp_path):
    writer = Writer(tmp_path, COURSE)
    form = writer.ask("settings.form", path="one/assignment.toml")
    fields = {field["key"]: field for group in form["groups"] for field in group["fields"]}
    assert (fields["coach"]["value"], fields["time_limit"]["default"]) == (False, "3")
    writer.set("release", "solutions", entry=0, path="course.toml")
    writer("settings.release", place=0, released=False)
    writer("settings.release", place=1, released=True)
    assert writer("composing.add_assignment", title="One") == "one_2/first.py"
    writer("composing.move", folder=None, place=0, by=1)
    sources = load_any(writer.top).sources
    assert [(s.folder.name, s.released) for s in sources] == [
        *(("two", True), ("one", False), ("one_2", False))
    ]


def test_either_form_shows_and_changes_a_deadline_in_the_file_that_has_it(tmp_path):
    course = COURSE["course.toml"].replace('"one"\n', '"one"\ndue = 2027-01-01\n')
    own = "due = 2027-02-02\n" + COURSE["two/assignment.toml"]
    writer = Writer(tmp_path, COURSE | {"course.toml": course, "two/assignment.toml": own})
    writer.set("due", "2027-03-03T12:00Z", path="one/assignment.toml")
    writer.set("due", "2027-04-04T12:00Z", entry=1, path="course.toml")
    dues = ["2027-03-03T12:00:00+00:00", "2027-04-04T12:00:00+00:00"]
    assert [source.assignment.due for source in load_any(writer.top).sources] == dues
    listed = writer.ask("settings.form", path="course.toml")["entries"]
    assert [entry["fields"][0]["value"] for entry in listed] == dues
    assert dues[0] in json.dumps(writer.ask("settings.form", path="one/assignment.toml"))


def test_the_form_shows_a_value_as_the_commands_read_it(tmp_path):
    text = 'language = "DE-at"\ndue = "2027-01-15 09:30"\npool = false\n'
    writer = Writer(tmp_path, {"a.py": ASKS, "assignment.toml": text})
    writer.set("pool", "false")
    form = writer.ask("settings.form", path="assignment.toml")
    values = {f["key"]: f["value"] for group in form["groups"] for f in group["fields"]}
    assert (
        values.items() >= {"language": "de", "due": "2027-01-15T09:30:00", "pool": "false"}.items()
    )


def test_a_new_problem_works_and_leaves_the_others_in_place(tmp_path):
    writer = Writer(tmp_path, {"sum.py": ASKS, "z.py": ASKS})
    assert writer("composing.add_problem", folder="", title="Sum") == "sum_2.py"
    writer("composing.add_problem", folder="", title="My solution", manual=True)
    assert writer("composing.add_solution", folder="", problem=2) == "sum_2_Solution.py"
    _, _, new, proof = problems = writer.assignment.problems
    assert [each.id for each in problems] == ["sum", "z", "sum_2", "my_solution_problem"]
    assert len(run(new.script, 1, []).prompts[0].blanks) == 2
    assert "random.sample(range(3, 30), 2)" in new.solution.code
    assert run(new.solution, 1, []).status == "correct"
    assert (proof.manual, run(proof.script, 1, []).prompts[0].field.kind) == (True, "textarea")


def test_listing_the_problems_never_publishes_a_script_that_a_site_would_refuse(tmp_path):
    writer = Writer(tmp_path, {"a.py": ASKS, "b_Grading.py": ASKS})
    with pytest.raises(UserError, match=r"b_Grading\.py is a grading script"):
        writer("composing.add_problem", folder="", title="Sum")


def test_the_form_stays_while_a_half_typed_value_breaks_the_assignment(tmp_path):
    writer = Writer(tmp_path, {"a.py": ASKS})
    writer.set("include", "_comm")
    assert "_comm" in json.dumps(writer.ask("settings.form", path="assignment.toml"))


def test_a_renamed_script_keeps_its_id_and_its_private_files(tmp_path):
    writer = Writer(
        tmp_path, {f"a_{role}.py": ASKS for role in ("Exercise", "Grading", "Solution")}
    )
    writer("composing.name_file", name="b.py", old="a_Exercise.py")
    (problem,) = writer.assignment.problems
    assert (problem.id, problem.script.name, problem.marked_later) == ("a", "b.py", True)
    assert (problem.grading.name, problem.solution.name) == ("a_Grading.py", "a_Solution.py")
    writer("composing.remove_file", path="a_Solution.py")
    assert writer.assignment.problems[0].solution is None
    for name in ("b.py", "B.py", "../out.py", "b.py/c.py", ""):
        with pytest.raises(UserError, match=r"in the way|will not do"):
            writer("composing.name_file", name=name)
    with pytest.raises(UserError, match="in the way"):
        writer("composing.name_file", name="./b.py", old="b.py")
    assert writer("composing.name_file", name="B.py", old="b.py") == "B.py"


def test_added_files_go_where_a_saved_zip_would_bring_them_back(tmp_path):
    ask = Writer(tmp_path, COURSE).ask
    sizes = [["data/.DS_Store", 1], ["data/a.csv", 1], ["X.PY", 1]]
    assert ask("adding.place_files", folder="two", sizes=sizes) == {
        "paths": [[1, "two/data/a.csv"], [2, "two/x.py"]],
        "replaced": "two/x.py",
    }


@pytest.mark.parametrize(
    ("sizes", "cause"),
    [
        ([], "That is empty"),
        ([["film.mp4", 10**9]], r"film\.mp4 is 1,000 MB"),
        ([[f"{n}.png", 49_000_000] for n in range(5)], "would be too large"),
        ([["bank", 1]], r"bank/shared\.py is in the way of bank"),
    ],
)
def test_files_that_the_folder_cannot_take_are_refused(tmp_path, sizes, cause):
    with pytest.raises(UserError, match=cause):
        Writer(tmp_path, COURSE).ask("adding.place_files", folder="", sizes=sizes)


def test_a_file_that_nothing_uses_can_become_a_problem_or_be_included(tmp_path):
    loose = {"two/y.py": ASKS, "two/z_Solution.py": ASKS, "two/d.csv": "1", "_all.py": "n = 1"}
    writer = Writer(tmp_path, COURSE | loose)
    writer("composing.adopt_script", folder="two", path="two/y.py")
    with pytest.raises(UserError, match="named like a solution script"):
        writer("composing.adopt_script", folder="two", path="two/z_Solution.py")
    for path in ("two/d.csv", "_all.py"):
        writer("settings.include", folder="two", path=path)
    one, two = load_any(writer.top).sources
    assert list(two.paths) == ["shared", "x", "y"]
    assert (list(one.included), list(two.included)) == (["_all.py"], ["_all.py", "d.csv"])
    assert writer.ask("contents.list")["included"] == ["_all.py", "two/d.csv"]


def test_removing_an_assignment_spares_what_another_uses(tmp_path):
    borrows = {"one/assignment.toml": '[[problem]]\nscript = "../two/x.py"', "two/notes.md": "Hi"}
    writer = Writer(tmp_path, COURSE | borrows)
    writer("composing.remove_assignment", place=1)
    assert [source.folder.name for source in load_any(writer.top).sources] == ["one"]
    assert [path.name for path in (writer.top / "two").iterdir()] == ["x.py"]
    assert writer.text("bank/shared.py") == ASKS
    with pytest.raises(UserError, match="needs an assignment"):
        writer("composing.remove_assignment", place=0)


def test_removing_a_problem_spares_a_script_that_another_assignment_uses(tmp_path):
    writer = Writer(tmp_path, COURSE)
    writer("composing.remove_problem", folder="two", problem=0)
    listed = writer.ask("contents.list")["assignments"]
    assert [[p["files"] for p in each["problems"]] for each in listed] == [
        *([{"student": "bank/shared.py"}], [{"student": "two/x.py"}])
    ]
    with pytest.raises(UserError, match="needs a problem"):
        writer("composing.remove_problem", folder="two", problem=0)


def test_the_gallerys_problems_come_with_their_pictures_and_data(tmp_path):
    writer = Writer(tmp_path, {"physics.py": ASKS})
    exhibits = {each["id"]: each for each in writer.ask("gallery.list")}
    assert exhibits["orbit"]["topic"] == "Physics"
    for exhibit in ("physics", "orbit"):
        writer("gallery.insert", folder="", exhibit=exhibit)
    source = load(writer.top, building=True)
    assert (list(source.paths), source.notes) == (["physics", "physics_2", "orbit"], ())
    assert (list(source.pictures), list(source.included)) == (["ramp.svg"], ["moons.csv"])
    assert source.assignment.problems[2].solution
    (writer.top / "ramp.svg").write_text("<svg/>")
    with pytest.raises(UserError, match=r"needs its own ramp\.svg"):
        writer("gallery.insert", folder="", exhibit="physics")


def test_the_preview_shows_the_script_that_is_open_and_an_id_is_its_seed(tmp_path):
    scripts = {f"a_{role}.py": f"input('{role}')" for role in ("Exercise", "Grading", "Solution")}
    writer = Writer(tmp_path, {"assignment.toml": 'salt = "x"\npool = 3', "0.py": ASKS, **scripts})
    showing = writer.show("a_Exercise.py", problem=1)
    assert showing["seeds"] == list(writer.assignment.pool)
    assert from_manifest(showing["assignment"]).seed_for("77") == 77
    assert "Grading" not in json.dumps(showing["assignment"])
    (graded,) = writer.show("a_Grading.py", problem=1)["assignment"]["problems"]
    assert (graded["number"], graded["code"], graded["markedLater"]) == (
        2,
        "input('Grading')",
        False,
    )
    released, alone = writer.show("a_Solution.py", problem=1)["assignment"]["problems"]
    assert released["solution"] == alone["code"] == "input('Solution')"


def test_the_preview_notices_a_rebuilt_wheel_of_the_same_size(tmp_path):
    wheel = "mine-1-py3-none-any.whl"
    writer = Writer(tmp_path, {"a.py": ASKS, "assignment.toml": 'packages = ["mine"]', wheel: "1"})
    before = writer.show("a.py")["packages"]
    write(writer.top, {wheel: "2"})
    assert writer.show("a.py")["packages"] != before


def test_a_mistake_is_put_on_its_line(tmp_path):
    writer = Writer(tmp_path, {"a.py": "x = 1\nif x\n"})
    (fault,) = writer.show("a.py")["faults"]
    assert fault == {"message": "SyntaxError: expected ':'", "path": "a.py", "line": 2}
    write(writer.top, {"a.py": "print('<img src=\"x.png\">')"})
    assert writer.show("a.py")["notes"] == ["a.py shows x.png, which is not a file in week."]
    write(writer.top, {"a.py": ASKS, "assignment.toml": '\ntitel = "x"'})
    (fault,) = writer.show("a.py")["faults"]
    assert (fault["path"], fault["line"]) == ("assignment.toml", 2)
    assert writer.ask("contents.list")["fault"] == fault


def test_a_script_in_another_encoding_is_edited_as_the_commands_read_it(tmp_path):
    writer = Writer(tmp_path, {"a.py": "input('é')\r\n".encode("utf-16")})
    assert writer.ask("contents.text", path="a.py") == "input('é')\n"


@pytest.mark.parametrize("before", ["", "variants.b = 1\n", "[variants]  # few\nb = 1\n"])
def test_sound_variants_join_those_that_are_there(tmp_path, before):
    writer = Writer(tmp_path, {"a.py": ASKS, "assignment.toml": before})
    writer("settings.give_seeds", folder="", key="variants", seeds={"a.b@c": 7})
    earlier = {"b": 1} if before else {}
    assert tomllib.loads(writer.text()) == {"variants": earlier | {"a.b@c": 7}}


def test_completion_knows_each_helpers_keywords():
    by_name = {helper.name: helper for helper in helpers()}
    assert {"relative", "label", "slips"} <= set(by_name["blank.number"].keywords)
    assert by_name["picture"].signature == "(source, description)"
    assert {"blank", "plot", "distribution.normal"} <= set(by_name)
