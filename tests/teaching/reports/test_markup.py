import re

import pytest

from answertree.teaching.reports.markup import Sanitiser

clean = Sanitiser({})


@pytest.mark.parametrize(
    "source",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        '<a href="javascript:alert(1)">a</a>',
        '<a href="data:text/html,alert(1)">a</a>',
        '<img src="https://example.com/alert.png">',
        "<svg onload=alert(1)><script>alert(1)</script></svg>",
        '<p style="background: url(alert)">',
        "<math><mtext><table><mglyph><style><img src=x onerror=alert(1)>",
    ],
)
def test_nothing_that_runs_or_loads_is_left(source):
    assert "alert" not in clean.html(source)


@pytest.mark.parametrize(
    "tex",
    [
        r"\text{<img src=x onerror=y>}",
        r"\href{javascript:y}{x}",
        r"\frac{",
        r"\def\a{\a\a}\a",
        "{" * 999,
    ],
    ids=range(5),
)
def test_no_formula_brings_markup_or_an_error(tex):
    assert not re.search(r"<[^>]*(onerror|href)", clean.formula(tex))


def test_a_matrix_becomes_a_table_with_drawn_brackets():
    mathml = clean.formula(r"\left[\begin{matrix}1 & \frac{1}{2}\\3 & 4\end{matrix}\right]")
    assert (mathml.count("<mtd"), mathml.count("<mfrac"), mathml.count("[")) == (4, 1, 0)
    assert 'data-fence="square"' in mathml


@pytest.mark.parametrize("address", ["./a plot.png", "a%20plot.png"])
def test_a_picture_is_found_by_any_address_that_the_students_page_takes(tmp_path, address):
    (tmp_path / "a plot.png").write_bytes(b"PNG")
    sanitiser = Sanitiser({"a plot.png": tmp_path / "a plot.png"})
    assert sanitiser.html(f'<img src="{address}">') == '<img src="data:image/png;base64,UE5H">'


def test_pictures_are_carried_in_the_page(tmp_path):
    (tmp_path / "plot.png").write_bytes(b"PNG")
    drawn = '<img src="plot.png" alt="A plot"><svg viewBox="0 0 2 2"><circle r="1"></circle></svg>'
    expected = drawn.replace("plot.png", "data:image/png;base64,UE5H")
    assert Sanitiser({"plot.png": tmp_path / "plot.png"}).html(drawn) == expected
