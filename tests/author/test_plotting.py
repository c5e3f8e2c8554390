import math
import re
import sys
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from sympy import Eq, Rational, real_root, sec, sqrt, symbols

from answertree.author import plot
from answertree.author.misuse import Misuse
from answertree.author.plotting.shapes import COLORS
from tests.problem.playing import play

x, y = symbols("x y")


def drawn(*items, **options):
    return plot(*items, description="A graph.", **options)


def elements(figure, tag):
    return list(ElementTree.fromstring(str(figure)).iter(tag))


def read_back(figure, color="blue", paint="stroke"):
    """Return the lines of one colour, in the author's coordinates."""
    left, top, width, height = figure.frame
    (x0, x1), (y0, y1) = figure.x, figure.y
    paths = [path.get("d") for path in elements(figure, "path") if path.get(paint) == COLORS[color]]
    lines = [[*map(float, piece.strip("Z").split())] for piece in "".join(paths).split("M")[1:]]
    return [
        [
            (x0 + (a - left) / width * (x1 - x0), y1 - (b - top) / height * (y1 - y0))
            for a, b in zip(line[::2], line[1::2], strict=True)
        ]
        for line in lines
    ]


def words(figure):
    return ["".join(text.itertext()) for text in elements(figure, "text")]


def area(outline):
    return abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in pairwise([*outline, outline[0]]))) / 2


def test_a_curve_follows_its_function_between_its_points_too():
    [line] = read_back(drawn(lambda t: 3 * math.sin(2 * t), x=(-5, 5), y=(-4, 4)))
    middles = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in pairwise(line)]
    assert max(abs(v - 3 * math.sin(2 * t)) for t, v in line + middles) < 0.04
    assert (line[0][0], line[-1][0]) == pytest.approx((-5, 5), abs=0.01)


@pytest.mark.parametrize(
    ("function", "pieces"),
    [
        (1 / x, 2),
        (1 / (x - Rational(1, 7)) ** 2, 2),
        (sec(x), 5),
        (lambda t: abs(t) / t, 2),
        (lambda t: math.floor(t / 3), 4),
        (sqrt(x**2 - 4), 2),
        (lambda t: (t * t - 4) ** 0.5, 2),
        (math.log, 1),
        (real_root(x, 3), 1),
        (lambda t: math.exp(1000 * t), 1),
        (2, 1),
    ],
)
def test_a_curve_breaks_at_poles_jumps_and_gaps_and_stays_in_its_frame(function, pieces):
    lines = read_back(drawn(function, x=(-5, 5), y=(-5, 5)))
    assert len(lines) == pieces
    assert max(abs(value) for line in lines for point in line for value in point) < 5.01


def test_a_curve_reaches_the_end_of_its_domain_and_leaves_a_hollow_point_empty():
    [arc] = read_back(drawn(sqrt(7 - x**2), x=(-4, 4), y=(-1, 4)))
    assert arc[0] == pytest.approx((-(7**0.5), 0), abs=0.02)
    before, after = read_back(drawn(x, plot.point((1, 1), hollow=True)))
    assert before[-1][0] < 0.95 < 1.05 < after[0][0]


def test_the_window_holds_a_narrow_peak_but_does_not_chase_a_pole():
    assert 9 < drawn(lambda t: 9 * math.exp(-20 * t * t)).y[1] <= 10
    for pole in (1 / x, 1 / (x - 1) ** 2, math.tan):
        assert max(map(abs, drawn(pole).y)) <= 10
    figure = drawn(plot.scatter([(100, -3), (140, 8)]))
    assert 90 <= figure.x[0] < 100 < 140 < figure.x[1] <= 150


def test_a_region_has_the_area_between_its_graphs():
    figure = drawn(plot.region(4 - x**2, x + 2, (-2, 1)))
    assert sum(map(area, read_back(figure, paint="fill"))) == pytest.approx(4.5, rel=0.01)
    above = drawn(plot.region(math.inf, x), x=(0, 2), y=(0, 2))
    assert sum(map(area, read_back(above, paint="fill"))) == pytest.approx(2, rel=0.01)


def test_a_symmetric_region_is_labelled_in_the_same_place_on_every_python():
    parabola, line = -(x**2) - 7 * x - 7, 1 - x
    shaded = plot.region(parabola, line, (-4, -2), "R")
    figure = drawn(shaded, parabola, line, x=(-5.5, -0.5), grid=False)
    assert elements(figure, "text")[-1].get("x") == "169.3"


def test_a_vector_ends_at_its_tip_on_axes_of_one_scale():
    figure = drawn(plot.vector((3, 1), "u", start=(1, 1)), x=(-1, 9), y=(0, 3))
    assert read_back(figure, paint="fill")[0][0] == pytest.approx((4, 2), abs=0.01)
    assert figure.frame[2] / figure.frame[3] == pytest.approx(10 / 3)


@pytest.mark.parametrize(
    ("given", "slope"), [(x - y, lambda a, b: a - b), (y, lambda a, b: b), (x, lambda a, b: a)]
)
def test_each_dash_of_a_field_has_its_slope_whatever_the_scales(given, slope):
    dashes = read_back(drawn(plot.slopes(given), x=(-2, 2), y=(-6, 6)), "gray")
    inner = [(a, b) for a, b in dashes if abs(a[0] + b[0]) < 3.5 and abs(a[1] + b[1]) < 11]
    assert len(inner) > 50
    for (x0, y0), (x1, y1) in inner:
        wanted = slope((x0 + x1) / 2, (y0 + y1) / 2)
        assert (y1 - y0) / (x1 - x0) == pytest.approx(wanted, rel=0.05, abs=0.08)


def test_an_angle_and_a_distance_lie_where_they_are_told():
    marks = plot.angle((1, 1), 90, 0, color="red"), plot.distance((0, 0), (4, 0), color="green")
    figure = drawn(*marks, x=(-1, 5), y=(-1, 3))
    [arc] = read_back(figure, "red")
    assert (arc[0][1], arc[-1][0]) == pytest.approx((1, 1), abs=0.01)
    assert min(arc[0][0], arc[-1][1]) > 1.3
    tips = [head[0][0] for head in read_back(figure, "green", "fill")]
    assert tips == pytest.approx([4, 0], abs=0.01)


def test_an_implicit_curve_is_its_zeros_and_not_its_poles():
    [loop] = read_back(drawn(plot.implicit(Eq(x**2 + 4 * y**2, 16))))
    assert area(loop) == pytest.approx(8 * math.pi, rel=0.01)
    branches = read_back(drawn(plot.implicit(lambda a, b: b - 1 / (a - 0.3))))
    assert all(abs(b * (a - 0.3) - 1) < 0.5 for branch in branches for a, b in branch)


def test_a_histogram_counts_each_value_once_and_numbers_its_edges():
    figure = drawn(plot.histogram([0, 14, 15, 15, 29, 45], bins=[0, 15, 30, 45]))
    assert [round(bar[1][1], 1) for bar in read_back(figure)] == [2, 3, 1]
    assert {"15", "30", "45"} <= set(words(figure))
    dense = drawn(plot.histogram([0.1 * n for n in range(31)], density=True))
    assert sum(map(area, read_back(dense))) == pytest.approx(1, rel=0.01)
    assert {"tea", "milk"} <= set(words(drawn(plot.bars({"tea": 3, "milk": 1}))))


def test_ticks_are_written_as_a_person_would():
    turns = drawn(math.sin, x=(-math.pi, math.pi), y=(0, 0.35), step=(math.pi / 2, 0.1))
    assert words(turns)[:9] == ["−π", "−π/2", "0", "π/2", "π", "0", "0.1", "0.2", "0.3"]


def test_an_authors_words_stay_words():
    tricky = '<b> & "$x$"'
    figure = plot(plot.point((0, 0), tricky), plot.text((1, 1), "F_N"), description=tricky)
    assert {tricky, "FN"} <= set(words(figure))
    assert elements(figure, "svg")[0].get("aria-label") == tricky
    assert not re.search(r"[$\n]| (id|style|class)=", str(figure))


@pytest.mark.parametrize("color", sorted(set(COLORS) - {"black"}))
def test_each_colour_stands_out_on_a_light_page_and_a_dark_one(color):
    def light(code):
        shares = [int(code[at : at + 2], 16) / 255 for at in (1, 3, 5)]
        linear = [((share + 0.055) / 1.055) ** 2.4 for share in shares]
        return 0.05 + sum(map(float.__mul__, linear, (0.2126, 0.7152, 0.0722)))

    assert 3 * light("#232835") <= light(COLORS[color]) <= light("#f4f5f8") / 3


def test_an_answer_with_angle_brackets_spoils_no_helpers_markup():
    code = """
        from answertree.author import download, hint, picture, plot
        input()
        print(plot(abs, description="A V."))
        hint("Look."); picture("v.png", "A V."); download("v.csv", "1")
    """
    html = play(code, "x < 2").closing.html
    assert html == play(code, "2").closing.html
    assert html.startswith(str(plot(abs, description="A V.")))
    assert "&lt;" not in html


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda: plot(x), "needs a description"),
        (lambda: drawn(x * y), "too many variables"),
        (lambda: drawn("x^2"), "needs a real number"),
        (lambda: drawn(lambda t: t * x), "must return a number"),
        (lambda: drawn(x, x=(3, 1)), "from less to more"),
        (lambda: drawn(x, y=(0, math.inf)), "finite interval"),
        (lambda: drawn(x, step=1e-6), "too small"),
        (lambda: plot.point(1, 2), "as in (1, 2)"),
        (lambda: plot.curve(x, color="pink"), "colours are"),
        (lambda: plot.histogram([1, 9], bins=[0, 5]), "beyond the bins"),
    ],
)
def test_a_mistaken_call_says_what_is_wrong(call, complaint):
    with pytest.raises(Misuse, match=re.escape(complaint)):
        call()


def test_a_student_who_types_plot_breaks_no_site_that_lacks_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "answertree.author.plotting", None)
    result = play("from answertree.author import *\neval(input())", "plot")
    assert result.notice.key == "problem.unknown_name"
