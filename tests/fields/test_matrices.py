import json
import string

import pytest
import sympy

from answertree.fields import Field, Kind, editable, preview, read, transpose
from answertree.fields.syntax import FUNCTIONS, GREEK
from tests.fields.support import cause

MATRIX = Field(Kind.MATRIX)

SPELLINGS = {
    "[[[5,-6],[7,8]]]": [
        "5 -6; 7 8",
        "5 -6; 7 8;",
        "[5, -6; 7, 8]",
        "(5 -6; 7 8)",
        "[[5,-6],[7,8]]",
        "[ [5, -6,], [7, 8], ]",
        "5 -6\n7 8",
        "5, -6,\n7, 8",
        "[5 -6;\n\t7 8]",
        "5\t-6\r\n7\t8\r\n",
        "[[ 5 -6]\n [ 7  8]]",
        "[ 5 -6]\n[ 7  8]",
        "{{5, -6}, {7, 8}}",
        "((5, -6), (7, 8))",
        "Matrix([[5, -6], [7, 8]])",
        "np.array([[5., -6.],\n       [7., 8.]])",
        "【５，−６；７，８】",
        "[5 7; -6 8]'",
        "[[[5,-6],[7,8]]]",
        '[[["5", -6.0], ["07", "16/2"]]]',
        "[['5', '-6'], ['7', '8']]",
    ],
    "[[[3],[0]]]": [
        "[3, 0]",
        "[03,0]",
        "(3, 0)",
        "⟨3, 0⟩",
        "3, 0",
        "3; 0",
        "3\n-0",
        "[[3],[0]]",
        "(3, 0)^T",
        "[3 0]ᵀ",
        "((1+2), (0))",
    ],
    "[[[3,0]]]": ["3 0", "[3 0]", "(3 0)", "[[3, 0]]", "(3) (0)", "1 + 2  0", "4 - 1\t0"],
    "[[[3],[0]],[[0],[4]]]": [
        "[3,0], [0,4]",
        "(3, 0) (0, 4)",
        "[3,0],\n[0,4]",
        "3; 0\n\n0; 4",
        "[3, 0]\n \n[0, 4]\n\n",
        "{(3, 0), (0, 4)}",
    ],
    "[[[1,2],[3,4]],[[5]]]": ["[1 2; 3 4], [5]", "[1 2; 3 4]\n[5]", "[[[1,2],[3,4]], [[5]]]"],
}


@pytest.mark.parametrize(
    ("typed", "value"), [(typed, value) for value in SPELLINGS for typed in SPELLINGS[value]]
)
def test_each_way_of_typing_a_matrix_gives_one_value(typed, value):
    assert read(MATRIX, typed) == value
    assert read(MATRIX, editable(Kind.MATRIX, value)) == value


@pytest.mark.parametrize(
    ("typed", "row"),
    [
        ("7 -2", [7, -2]),
        ("7 - 2", [5]),
        ("7- 2", [5]),
        ("7 / 2 1", ["7/2", 1]),
        ("2 x", [2, "x"]),
        ("sqrt 3 1", ["sqrt(3)", 1]),
        ("(x -1)/2 3", ["(x-1)/2", 3]),
        ("log(8,2) 1", ["log(8, 2)", 1]),
        ("(1+x)(1-x) e^{x}", ["(1+x)*(1-x)", "E**x"]),
    ],
)
def test_a_space_separates_entries_only_between_finished_ones(typed, row):
    assert json.loads(read(MATRIX, typed)) == [[row]]


@pytest.mark.parametrize(
    ("typed", "stored", "meaning"),
    [
        ("-14/26", "-7/13", sympy.Rational(-7, 13)),
        ("0.1", "1/10", sympy.Rational(1, 10)),
        ("2.5E2", 250, 250),
        ("2³", 8, 8),
        ("1½", "3/2", sympy.Rational(3, 2)),
        ("-2^2", -4, -4),
        ("12345678901234567890123", 12345678901234567890123, 12345678901234567890123),
        ("√2/2", "sqrt(2)/2", sympy.sqrt(2) / 2),
        ("3^0.5", "3**(1/2)", sympy.sqrt(3)),
        ("(-8)^x", "(-8)**x", (-8) ** sympy.Symbol("x")),
        ("1-2i", "1-2*I", 1 - 2 * sympy.I),
        ("0.5j", "1/2*I", sympy.I / 2),
        ("2π", "2*pi", 2 * sympy.pi),
        ("a/0.5", "a/(1/2)", 2 * sympy.Symbol("a")),
        ("3-λ", "3-lamda", 3 - sympy.Symbol("lamda")),
    ],
)
def test_an_entry_is_stored_so_that_sympy_reads_it_exactly(typed, stored, meaning):
    assert json.loads(read(MATRIX, typed)) == [[[stored]]]
    assert sympy.Matrix([[stored]])[0] == meaning


def test_no_variable_is_one_of_sympys_own_names():
    letters = [*(set(string.ascii_letters) - set("eEiINOQS")), *GREEK, *GREEK.values()]
    for name in (*letters, "x1", "S_1", "E2", "gamma1", "lambda_2"):
        [[[stored]]] = json.loads(read(MATRIX, name))
        assert isinstance(sympy.sympify(stored), sympy.Symbol), name


def test_every_function_is_one_that_sympy_knows():
    for spelling, function in FUNCTIONS.items():
        arguments = "x, 2" if function == "binomial" else "x"
        [[[stored]]] = json.loads(read(MATRIX, f"{spelling}({arguments})"))
        assert stored == f"{function}({arguments})"
        assert callable(getattr(sympy, function))


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("4 5; 6", "ragged"),
        ("[[[4,5],[6]]]", "ragged"),
        ("1,5 2,5", "decimal_comma"),
        ("1,5\t2,5", "decimal_comma"),
        ("[1,5, 2,5]", "decimal_comma"),
        ("1,000; 2,000", "decimal_comma"),
        ("4, 5 6", "mixed_separators"),
        ("4,,6", "empty_entry"),
        ("4\t\t6", "empty_entry"),
        ('[[[""]]]', "empty_entry"),
        ("( )", "empty_matrix"),
        (";", "empty_matrix"),
        ("[4 5", "unclosed"),
        ("[4 5)", "unclosed"),
        ("4 5]", "unopened"),
        ("[[[[4]]]]", "nesting"),
        ("[[4 5; 6 7], [8 9]]", "nesting"),
        ("[3,0]\n[0,4]", "rows_or_vectors"),
        ("1/2 [4 6]", "outside_brackets"),
        ("2(4 6)", "outside_brackets"),
        ("[4, [5]]", "outside_brackets"),
        ("x=4", "equals"),
        ("4 5 | 6", "bar"),
        ("4 & 5", "character"),
        ("3/(2-2)", "division_by_zero"),
        ("0^-1", "division_by_zero"),
        ("3*", "incomplete"),
        ("3.1.4", "separators"),
        ("none", "unknown_word"),
        ("S", "reserved"),
        ("9^9^9", "too_large"),
        ("1e999999999", "too_many_digits"),
        ("7" * 5000, "too_many_digits"),
        ("(" * 500 + "1" + ")" * 500, "too_complex"),
        ("+".join("x" * 300), "too_complex"),
        ("0 " * 1001, "too_many_entries"),
        ("1e99 " * 200, "too_long"),
    ],
    ids=lambda value: value[:24],
)
def test_a_refusal_names_its_cause(typed, name):
    assert cause(MATRIX, typed) == name
    assert preview(MATRIX, typed) is None


@pytest.mark.parametrize("code", ["__import__('os')", "x.func", "open('f')", "lambda:1", "a@b"])
def test_python_is_not_mathematics(code):
    assert cause(MATRIX, json.dumps([[[code]]])) in ("character", "unknown_word")


def test_a_shape_in_the_tag_leaves_the_verdict_to_the_script():
    assert read(Field(Kind.MATRIX, ("3", "1")), "1 2") == "[[[1,2]]]"


def test_transposing_turns_each_matrix_and_keeps_what_it_cannot_read():
    assert transpose("1 2 3") == "[1, 2, 3]"
    assert transpose("[1, 2], [1 x^2; 3 4]") == "[1 2], [1 3; x^2 4]"
    assert transpose("1 2; 3") == "1 2; 3"


def test_the_preview_shows_the_reading():
    assert preview(MATRIX, "-0.5 √2; 3 4") == (
        r"\begin{bmatrix}-\frac{1}{2} & \sqrt{2} \\ 3 & 4\end{bmatrix}"
    )
