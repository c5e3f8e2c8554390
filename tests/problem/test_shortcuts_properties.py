"""Each shortcut against sympy's long way, which is what the same line takes outside a run."""

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from answertree.problem import Script, run

thorough = settings(max_examples=300)

SCRIPT = Script(
    """
from sympy import *
from tests.problem.test_shortcuts_properties import outcome
print(outcome(input()), end="")
"""
)

wholes = st.sampled_from(["0", "0", "1", "-1", "2", "-7", "10**30", "S(3)", "S(0)", "'4'"])
fractions = wholes | st.sampled_from(["S(1)/2", "S(-7)/3", "'-1/2'", "'6/3'"])
anything = fractions | st.sampled_from(
    ["0.0", "1.5", "True", "None", "Symbol('x')", "'(x+1)**2'", "'1/0'", "'+'", "[1]", "eye(1)"]
)
entries = st.sampled_from([wholes, wholes, fractions, anything])
sizes = st.sampled_from([1, 1, 2, 3, 3, 11])
places = st.integers(-4, 12).map(str) | st.sampled_from(["S(1)", "True", "[0, 0]", "Symbol('i')"])
slices = st.sampled_from([":", ":2", "1:", "::-1", "5:", "-2:", "::2", "::0"])


def listed(items):
    return f"[{', '.join(items)}]"


@st.composite
def matrices(draw, rows=sizes, columns=sizes):
    height, width, entry = draw(rows), draw(columns), draw(entries)
    grid = [[draw(entry) for _ in range(width)] for _ in range(height)]
    flat = listed(each for row in grid for each in row)
    nested = listed(map(listed, grid))
    return draw(st.sampled_from([f"Matrix({nested})", f"Matrix({height}, {width}, {flat})"]))


vectors = matrices(columns=st.just(1)) | matrices(rows=st.just(1))


def outcome(line):
    """Describe all that a script could tell about the value of `line`."""
    try:
        value = eval(line, {**vars(sympy)})
    except Exception as error:
        return f"{type(error).__name__}: {error}"
    if not isinstance(value, sympy.MatrixBase):
        return f"{type(value).__name__} {value!r}"
    stored = value._rep
    order = [(place, type(entry), entry) for place, entry in stored.to_dok().items()]
    return f"{type(value).__name__} {value.shape} {stored.domain} {type(stored.rep)} {order}"


def agree(line):
    assert run(SCRIPT, 1, [line]).closing.text == outcome(line)


pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


@thorough
@given(matrices())
def test_a_matrix_is_built_the_same(matrix):
    agree(matrix)


@thorough
@given(
    st.sampled_from(["", "2, 1, ", "1, 2, ", "-1, -2, ", "0, 0, ", "2, ", "S(2), 1, "]),
    st.lists(anything | st.lists(wholes, max_size=2).map(listed), max_size=3).map(listed),
)
def test_odd_arguments_get_the_same_matrix_or_error(size, items):
    agree(f"Matrix({size}{items})")


@thorough
@given(matrices(), st.lists(places | slices, min_size=1, max_size=2).map(listed))
def test_an_index_gives_the_same(matrix, index):
    agree(matrix + index)


@thorough
@given(matrices(), st.sampled_from(["", "modulus=3", "complex=True"]))
def test_expanding_gives_the_same(matrix, options):
    agree(f"{matrix}.expand({options})")


@thorough
@given(vectors | matrices(), vectors, st.sampled_from(["", "", ", hermitian=True"]))
def test_a_dot_product_is_the_same(left, right, options):
    agree(f"{left}.dot({right}{options})")


@thorough
@given(
    matrices() | st.sampled_from(["zeros(0, 2)", "zeros(2, 0)", "ImmutableMatrix([1])"]),
    st.sampled_from(
        ["", "", "mode='inline'", "mat_delim='('", "mat_str='array'", "fold_short_frac=True"]
    ),
)
def test_tex_is_the_same(matrix, options):
    agree(f"latex({matrix}, {options})")


@pytest.mark.parametrize("copy", ["m.expand()", "m[:, :]", "Matrix(rows)"])
def test_a_result_shares_nothing_with_its_source(copy):
    code = f"""
from sympy import Matrix
rows = [[1, 2], [3, 4]]
m = Matrix(rows)
{copy}[0, 0] = 9
print(m.tolist(), rows, end="")
"""
    assert run(Script(code), 1, []).closing.text == "[[1, 2], [3, 4]] [[1, 2], [3, 4]]"
