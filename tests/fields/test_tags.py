import pytest

from answertree.fields import Field, Kind, options, parse_tag, read


@pytest.mark.parametrize(
    ("comment", "field"),
    [
        ("#matrix", Field(Kind.MATRIX)),
        ("matrix", Field(Kind.MATRIX)),
        ("#  Matrix  ", Field(Kind.MATRIX)),
        ("#matrixlist", Field(Kind.MATRIX)),
        ("#matrix()", Field(Kind.MATRIX)),
        ("#matrix(3,1)", Field(Kind.MATRIX, ("3", "1"))),
        ("# matrix (3, 1)", Field(Kind.MATRIX, ("3", "1"))),
        ("#matrix(3,1) one column (not a row)", Field(Kind.MATRIX, ("3", "1"))),
        ("#textarea", Field(Kind.TEXTAREA)),
        ("#textarea rows=5", Field(Kind.TEXTAREA)),
        ("#checkbox", Field(Kind.CHECKBOX)),
        ("#radio(a, b, c)", Field(Kind.RADIO, ("a", "b", "c"))),
        ("# the basis  #matrix", Field(Kind.MATRIX)),
        ("# matrix of the map  #textarea", Field(Kind.TEXTAREA)),
        ("#matrix  # one column (not a row)", Field(Kind.MATRIX)),
        ("#score = 0.5 #matrix(2,2)", Field(Kind.MATRIX, ("2", "2"))),
        ("#radio(yes, no) #score(0.5)", Field(Kind.RADIO, ("yes", "no"))),
        ("#matrix score = 0.5", Field(Kind.MATRIX)),
    ],
)
def test_a_tag_names_the_field(comment, field):
    assert parse_tag(comment) == field


@pytest.mark.parametrize(
    "comment",
    [
        "",
        "# matrix of the map",
        "# radio waves",
        "# a matrix",
        "#matrices",
        "#matrix_a",
        "# matrix = A",
        "# matrix (see above) of the map",
        "#radio(a, b",
        "#score = 0.5",
    ],
)
def test_any_other_comment_is_just_a_comment(comment):
    assert parse_tag(comment) == Field()


@pytest.mark.parametrize("comment", ["#radio", "#radio()", "#radio( , )"])
def test_a_radio_without_options_takes_any_line_of_text(comment):
    field = parse_tag(comment)
    assert (field, field.is_choice, read(field, " odd ")) == (Field(Kind.RADIO), False, "odd")


@pytest.mark.parametrize(
    ("inside", "expected"),
    [
        ("one solution, none", ("one solution", "none")),
        ("\"yes, always\", 'no'", ("yes, always", "no")),
        ("f(x, y), (0, 1], [2, 3]", ("f(x, y)", "(0, 1]", "[2, 3]")),
        ("it's odd, it's even", ("it's odd", "it's even")),
        ("C#, F#", ("C#", "F#")),
        ("$x^2$, −1", ("$x^2$", "-1")),
        ("a, b, a", ("a", "b")),
    ],
)
def test_options_are_split_at_commas_outside_quotes_and_brackets(inside, expected):
    assert options(parse_tag(f"#radio({inside})")) == expected
