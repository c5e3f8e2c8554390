"""From what a student typed to what the script gets, and back to the screen."""

from answertree.fields import forms, matrices
from answertree.fields.kinds import Field, Kind, Unreadable, clip, slip
from answertree.fields.lookalikes import plain, plain_line, whole_characters
from answertree.fields.spelling import spell
from answertree.fields.tex import tex

MAX_TYPED = 20_000
MAX_TEXTAREA = 100_000

_TICKS = {
    **dict.fromkeys(("true", "yes", "on", "1"), "true"),
    **dict.fromkeys(("false", "no", "off", "0"), "false"),
}


def read(field: Field, typed: str) -> str:
    """Return the one value that the script gets for `typed`, or raise `Unreadable`.

    >>> read(Field(Kind.MATRIX), "[01, 0.5]")
    '[[[1],["1/2"]]]'
    """
    limit = MAX_TEXTAREA if field.kind == Kind.TEXTAREA else MAX_TYPED
    text = plain(typed) if len(typed) <= limit else typed
    if len(text) > limit:
        raise slip("too_long", limit=limit)
    if not text:
        return ""
    match field.kind:
        case Kind.TEXTAREA:
            return whole_characters(typed).replace("\r\n", "\n").replace("\r", "\n")
        case Kind.MATRIX:
            return matrices.as_json(forms.read_shaped(field, text))
        case Kind.CHECKBOX:
            if text.lower() not in _TICKS:
                raise slip("checkbox")
            return _TICKS[text.lower()]
        case Kind.RADIO:
            return _choice(options(field), plain_line(text))
        case _ if field.form in forms.NUMBER_FORMS:
            return forms.spell_number(field, forms.read_number(field, text))
        case _ if field.form in forms.EXPRESSION_FORMS:
            return spell(forms.read_expression(field, text))
        case _:
            return text.replace("\n", " ")


def _choice(choices: tuple[str, ...], text: str) -> str:
    if not choices or text in choices:
        return text
    alike = [choice for choice in choices if choice.casefold() == text.casefold()]
    if len(alike) != 1:
        raise slip("choice", text=text)
    return alike[0]


def read_stored(field: Field, value: str) -> str:
    """Like `read`, for an answer that may have been given in another tool's or script's field."""
    # Older pages took several lines where there was no tag, and their scripts split them.
    several_lines = field == Field() and "\n" in value.strip()
    return read(Field(Kind.TEXTAREA) if several_lines else field, value)


def canonical(kind: Kind, value: str) -> str:
    """Like `read_stored`, but what cannot be read is kept as it is."""
    try:
        return read_stored(Field(kind), value)
    except Unreadable:
        return value


def kind_by_look(value: str) -> Kind:
    """Guess the kind of a stored value whose question is not known."""
    return Kind.MATRIX if "".join(value.split()).startswith("[[[") else Kind.TEXT


def editable(kind: Kind, value: str) -> str:
    """Return text for the field's box that reads back to `value`."""
    found = _matrices_in(value) if kind == Kind.MATRIX else None
    return matrices.as_text(found) if found else value


def short(kind: Kind, value: str) -> str:
    """Return a label of one short line for `value`."""
    if kind == Kind.CHECKBOX:
        return {"true": "☑", "false": "☐"}.get(value) or clip(value)
    return clip(" ".join(editable(kind, value).split()))


def options(field: Field) -> tuple[str, ...]:
    """Return a radio's choices, each its own value; other kinds have none."""
    if field.kind != Kind.RADIO:
        return ()
    return tuple(dict.fromkeys(filter(None, map(plain_line, field.parameters))))


def preview(field: Field, typed: str) -> str | None:
    """Return TeX for how `typed` is read; None for plain text, a blank or a slip."""
    if field.kind != Kind.MATRIX and not field.form:
        return None
    try:
        value = read(field, typed)
        if not value:
            return None
        if field.kind == Kind.MATRIX:
            return matrices.as_tex(forms.read_shaped(field, plain(typed)))
        return tex(forms.read_expression(field, value))
    except Unreadable:
        return None


def transpose(typed: str) -> str:
    """Return text for the transpose of each matrix typed; unreadable text is kept as it is."""
    found = _matrices_in(typed)
    return matrices.as_text(tuple(map(matrices.transpose_matrix, found))) if found else typed


def _matrices_in(text: str) -> tuple[matrices.Matrix, ...] | None:
    try:
        return matrices.read_matrices(text) if len(text) <= MAX_TYPED else None
    except Unreadable:
        return None
