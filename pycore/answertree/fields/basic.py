"""The kinds that a plain script asks for with a comment, and the helpers' narrower forms."""

from collections.abc import Iterator

from answertree.fields import forms, matrices
from answertree.fields.kinds import Field, Kind, Unreadable, clip, slip
from answertree.fields.lookalikes import plain_line, plain_mathematics, whole_characters
from answertree.fields.record import MAX_TYPED, Record
from answertree.fields.spelling import spell
from answertree.fields.tex import tex

MAX_TEXTAREA = 100_000
USUAL_NUMBERS = ("0", "1", "-1", "2", "-2", "3", "1/2")
_USUAL_TEXTS = (*USUAL_NUMBERS, "x", "yes", "no")
_USUAL_SHAPES = ((2, 1), (3, 1), (2, 2), (3, 3))

_TICKS = {
    **dict.fromkeys(("true", "yes", "on", "1"), "true"),
    **dict.fromkeys(("false", "no", "off", "0"), "false"),
}


def options(field: Field) -> tuple[str, ...]:
    """Return a radio's choices, each its own value; other kinds have none."""
    if field.kind != Kind.RADIO:
        return ()
    return tuple(dict.fromkeys(filter(None, map(plain_line, field.parameters))))


def _read_choice(field: Field, typed: str) -> str:
    choices, text = options(field), plain_line(typed)
    if not choices or text in choices:
        return text
    alike = [choice for choice in choices if choice.casefold() == text.casefold()]
    if len(alike) != 1:
        raise slip("choice", text=text)
    return alike[0]


def _read_tick(field: Field, text: str) -> str:
    if text.lower() not in _TICKS:
        raise slip("checkbox")
    return _TICKS[text.lower()]


def _read_lines(field: Field, typed: str) -> str:
    return whole_characters(typed).replace("\r\n", "\n").replace("\r", "\n")


def matrices_in(text: str) -> tuple[matrices.Matrix, ...] | None:
    try:
        return matrices.read_matrices(text) if len(text) <= MAX_TYPED else None
    except Unreadable:
        return None


def _show_matrices(field: Field, value: str) -> str:
    found = matrices_in(value)
    return matrices.as_text(found) if found else value


def usual_matrices(field: Field) -> Iterator[str]:
    """Yield zeros, ones, and the identity or each unit vector, in each likely shape."""
    named = forms.shape(field)
    for rows, columns in (named,) if named else _USUAL_SHAPES:
        if rows * columns > matrices.MAX_ENTRIES:
            continue
        places = [(row, column) for row in range(rows) for column in range(columns)]
        diagonal = [(row, column) for row, column in places if row == column]
        units = [[place] for place in places[:6]] if 1 in (rows, columns) else [diagonal]
        for ones in map(set, ([], places, *units)):
            matrix = tuple(tuple(int((r, c) in ones) for c in range(columns)) for r in range(rows))
            yield matrices.as_json((matrix,))


def _usual_expressions(field: Field) -> tuple[str, ...]:
    return (*USUAL_NUMBERS, *(field.parameters or ("x",)))


def _read_number(field: Field, text: str) -> str:
    return forms.spell_number(field, forms.read_number(field, text))


def _read_expression(field: Field, text: str) -> str:
    forms.refuse_doubtful(plain_mathematics(text))
    return forms.with_points(spell(forms.read_expression(field, text)))


BY_KIND = {
    Kind.TEXT: Record(lambda field, text: text.replace("\n", " "), lambda field: _USUAL_TEXTS),
    Kind.TEXTAREA: Record(
        _read_lines,
        lambda field: _USUAL_TEXTS,
        several_lines=True,
        verbatim=True,
        limit=MAX_TEXTAREA,
    ),
    Kind.CHECKBOX: Record(
        _read_tick,
        lambda field: ("false", "true"),
        label=lambda field, value: {"true": "☑", "false": "☐"}.get(value) or clip(value),
    ),
    Kind.RADIO: Record(_read_choice, lambda field: options(field) or _USUAL_TEXTS),
    Kind.MATRIX: Record(
        lambda field, text: matrices.as_json(forms.read_shaped(field, text)),
        usual_matrices,
        preview=lambda field, text: matrices.as_tex(forms.read_shaped(field, text)),
        show=_show_matrices,
        signs=lambda field: ("[", "]", ",", ";", "-", "/"),
        several_lines=True,
    ),
}

_NUMBER = Record(
    _read_number,
    _usual_expressions,
    preview=lambda field, text: tex(forms.read_expression(field, _read_number(field, text))),
    signs=lambda field: ("-", "/"),
)
_EXPRESSION = Record(
    _read_expression,
    _usual_expressions,
    show=lambda field, value: forms.with_points(value),
    restore=forms.with_points,
    preview=lambda field, text: tex(forms.read_expression(field, text)),
    signs=lambda field: ("(", ")", "+", "-", "/", "^", "√", "π"),
)
RECORDS: dict[str, Record] = {
    **dict.fromkeys(forms.NUMBER_FORMS, _NUMBER),
    **dict.fromkeys(forms.EXPRESSION_FORMS, _EXPRESSION),
}
