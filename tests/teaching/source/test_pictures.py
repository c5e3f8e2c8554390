from pathlib import Path

import pytest

from answertree.teaching.source import load
from tests.disk import link_or_skip, write

PICTURES = dict.fromkeys(
    [
        "g1.png",
        "g2.png",
        "g_answer.png",
        "g_Solution.png",
        "my plot.svg",
        "plot.svg",
        "img/h.JPG",
        ".h.png",
        "notes.pdf",
    ],
    "",
)
GRAPHS = ["g1.png", "g2.png"]


@pytest.mark.parametrize(
    ("code", "published"),
    [
        ("print('<img src=\"g1.png\">')", ["g1.png"]),
        ("print('<img alt=x src=./img/h.JPG>')", ["img/h.JPG"]),
        ("picture('my plot.svg', 'x')", ["my plot.svg"]),
        ("print('<img src=\"my%20plot.svg\">')", ["my plot.svg"]),
        ("picture(f'my {name}.svg', 'x')", ["my plot.svg"]),
        ("name = random.choice(['g1.png', 'g2.png'])", GRAPHS),
        ("print(f'<img src=\"g{n}.png\">')", GRAPHS),
        ("picture('g' + str(n) + '.png', 'x')", GRAPHS),
        ("picture('g%d.png' % n, 'x')", GRAPHS),
        ("picture('g{}.png'.format(n), 'x')", GRAPHS),
        ("picture(name + '.png', 'x')", GRAPHS),
        ("print(f'{show(\"g2.png\")} and')", ["g2.png"]),
        ("print('<a href=\"./notes.pdf\">Notes</a>')", ["notes.pdf"]),
        ("print('notes.pdf', f'<a href=\"{name}.pdf\">Notes</a>')", []),
        ("# see g1.png\nprint('x')", []),
        ("print('<img src=\"https://example.org/g1.png\">')", []),
        ("print('../outside.png', '/g1.png', '.h.png', 'g[12].png', 'g*.png')", []),
        ("print('g1.png'", ["g1.png"]),
    ],
)
def test_a_site_gets_the_pictures_that_student_scripts_can_show(
    tmp_path: Path, code: str, published: list[str]
) -> None:
    files = {"x.py": code, "x_Solution.py": "picture('g_answer.png', 'x')", "../outside.png": ""}
    folder = write(tmp_path / "hw", PICTURES | files)
    source = load(folder)
    assert source.pictures == {name: folder / name for name in published}
    assert {*published, "g_answer.png"} <= set(source.released_pictures)


def test_a_picture_that_both_scripts_show_is_published(tmp_path: Path) -> None:
    code = "picture(f'g{n}.png', 'x')\n"
    files = {"x.py": code, "x_Solution.py": code + "picture(f'g_a{n}.png', 'x')"}
    assert list(load(write(tmp_path, PICTURES | files)).pictures) == GRAPHS


def test_a_link_to_a_file_elsewhere_is_not_followed(tmp_path: Path) -> None:
    write(tmp_path, {"hw/x.py": "print('a.png')", "private.png": ""})
    link_or_skip(tmp_path / "hw" / "a.png", tmp_path / "private.png")
    assert load(tmp_path / "hw").released_pictures == {}


def test_a_missing_picture_gets_a_note(tmp_path: Path) -> None:
    code = "picture('rampe.svg', 'x')\nprint('<img src=\"ramp.svg\"> Name yours plot.png')"
    (note,) = load(write(tmp_path, {"x.py": code, "ramp.svg": ""})).notes
    assert note.startswith("x.py shows rampe.svg")


def test_feedback_may_show_a_grading_scripts_picture_and_never_a_solutions(tmp_path: Path) -> None:
    shown = {"x_Exercise.py": "a.png", "x_Grading.py": "b.png", "x_Solution.py": "c.png"}
    files = {script: f"picture('{name}', 'x')" for script, name in shown.items()}
    source = load(write(tmp_path, files | dict.fromkeys(shown.values(), "")))
    assert ([*source.pictures], [*source.feedback_pictures]) == (["a.png"], ["a.png", "b.png"])
