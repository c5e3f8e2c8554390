import pytest

from answertree.fields import (
    Field,
    Form,
    Kind,
    candidates,
    canonical,
    editable,
    options,
    preview,
    read,
    short,
)
from tests.fields.support import cause

TEXT = Field()
RADIO = Field(Kind.RADIO, ("Yes", "No"))


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("  4 ", "4"),
        ("−3", "-3"),
        ("5 – 2", "5 - 2"),
        ("（１２）", "(12)"),
        ("“it’s”", '"it\'s"'),
        ("1\u00a0000", "1 000"),
        ("\ufeff7\u200b", "7"),
        ("\u200f٤٢", "42"),
        ("cafe\u0301", "café"),
        ("one\r\ntwo", "one two"),
        ("half \ud83d", "half \ufffd"),
    ],
)
def test_look_alikes_become_ascii_and_outer_spaces_go(typed, value):
    assert read(TEXT, typed) == value


@pytest.mark.parametrize(
    "typed", ["2³", "½", "x₁", "4.0", "04", "a  b", "<b>", "2×3", "می\u200cشود"]
)
def test_a_line_of_text_keeps_whatever_carries_meaning(typed):
    assert read(TEXT, typed) == typed


def test_a_textarea_changes_nothing_but_line_endings():
    assert read(Field(Kind.TEXTAREA), "  “a” − b\r\n\r\nc \r") == "  “a” − b\n\nc \n"


@pytest.mark.parametrize("kind", Kind)
def test_a_blank_reads_as_nothing_in_every_kind(kind):
    assert read(Field(kind), " \u00a0\n") == ""
    assert preview(Field(kind), "") is None
    assert editable(kind, "") == short(kind, "") == ""


@pytest.mark.parametrize("kind", Kind)
def test_endless_text_is_refused_in_every_kind(kind):
    assert cause(Field(kind), "1" * 200_000) == "too_long"


def test_a_checkbox_gives_true_or_false():
    box = Field(Kind.CHECKBOX)
    assert [read(box, typed) for typed in ("True", "yes", "0")] == ["true", "true", "false"]
    assert cause(box, "perhaps") == "checkbox"


def test_a_radio_gives_one_of_its_options():
    assert read(RADIO, " yes") == "Yes"
    assert cause(RADIO, "maybe") == "choice"


def test_options_that_differ_only_in_case_are_not_guessed():
    genes = Field(Kind.RADIO, ("Aa", "AA"))
    assert read(genes, "AA") == "AA"
    assert cause(genes, "aa") == "choice"


def test_only_a_radio_has_options():
    assert options(Field(Kind.MATRIX, ("2", "2"))) == ()


def test_a_stored_value_that_cannot_be_read_is_kept():
    for damaged in ('[[["1"],[""]]]', "[[[1,2],[3]]]", "[]", "[[[null]]]", "[" * 5000):
        assert canonical(Kind.MATRIX, damaged) == editable(Kind.MATRIX, damaged) == damaged
    assert canonical(Kind.RADIO, "Maybe") == "Maybe"


def test_a_label_is_one_short_line_and_never_json():
    assert short(Kind.MATRIX, '[[["-7/13"],[0]]]') == "[-7/13, 0]"
    assert short(Kind.TEXTAREA, "first\n\nsecond") == "first second"
    assert short(Kind.TEXT, "9" * 100) == "9" * 39 + "…"
    assert short(Kind.CHECKBOX, "true") != short(Kind.CHECKBOX, "false")


def test_plain_text_has_no_preview():
    assert preview(TEXT, "1/2") is None


@pytest.mark.parametrize(
    "field",
    [
        *(Field(kind) for kind in Kind if kind is not Kind.RADIO),
        RADIO,
        Field(form=Form.INTEGER),
        Field(form=Form.CONSTANT),
        Field(Kind.TEXT, ("t",), Form.EXPRESSION),
        Field(Kind.MATRIX, ("4",), Form.VECTOR),
        Field(Kind.MATRIX, ("n", "1")),
    ],
)
def test_candidates_are_distinct_answers_that_the_field_takes(field):
    values = candidates(field)
    assert len(set(values)) == len(values) >= 2
    assert all(value and read(field, value) == value for value in values)


def test_candidates_follow_the_shape_in_the_tag():
    assert candidates(Field(Kind.MATRIX, ("2", "2"))) == (
        "[[[0,0],[0,0]]]",
        "[[[1,1],[1,1]]]",
        "[[[1,0],[0,1]]]",
    )
