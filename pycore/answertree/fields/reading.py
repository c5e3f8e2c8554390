"""From what a student typed to what the script gets, and back to the screen."""

from answertree.fields import matrices
from answertree.fields.basic import matrices_in
from answertree.fields.forms import shape
from answertree.fields.kinds import Field, Form, Kind, Unreadable, clip, slip
from answertree.fields.lookalikes import plain
from answertree.fields.table import record_of


def read(field: Field, typed: str) -> str:
    """Return the one value that the script gets for `typed`, or raise `Unreadable`.

    >>> read(Field(Kind.MATRIX), "[01, 0.5]")
    '[[[1],["1/2"]]]'
    """
    record = record_of(field)
    text = plain(typed) if len(typed) <= record.limit else typed
    if len(text) > record.limit:
        raise slip("too_long", limit=record.limit)
    return record.read(field, typed if record.verbatim else text) if text else ""


def read_stored(field: Field, value: str) -> str:
    """Like `read`, for an answer that may have been given in another tool's or script's field."""
    # Older pages took several lines where there was no tag, and their scripts split them.
    several_lines = field == Field() and "\n" in value.strip()
    return read(Field(Kind.TEXTAREA) if several_lines else field, record_of(field).restore(value))


def canonical(kind: Kind, value: str) -> str:
    """Like `read_stored`, but what cannot be read is kept as it is."""
    try:
        return read_stored(Field(kind), value)
    except Unreadable:
        return value


def kind_by_look(value: str) -> Kind:
    """Guess the kind of a stored value whose question is not known."""
    return Kind.MATRIX if "".join(value.split()).startswith("[[[") else Kind.TEXT


def editable(field: Field | Kind, value: str) -> str:
    """Return text for the field's box that reads back to `value`."""
    field = _as_field(field)
    return record_of(field).show(field, value)


def short(field: Field | Kind, value: str) -> str:
    """Return a label of one short line for `value`."""
    field = _as_field(field)
    record = record_of(field)
    return clip(" ".join((record.label or record.show)(field, value).split()))


def _as_field(field: Field | Kind) -> Field:
    """A kind alone stands for a field whose question is not known."""
    return field if isinstance(field, Field) else Field(field)


def preview(field: Field, typed: str) -> str | None:
    """Return TeX for how `typed` is read; None for plain text, a blank or a slip."""
    try:
        return record_of(field).preview(field, plain(typed)) if read(field, typed) else None
    except Unreadable:
        return None


def signs(field: Field) -> tuple[str, ...]:
    """Return the keys to offer above a phone's keyboard."""
    return record_of(field).signs(field)


def takes_several(field: Field) -> bool:
    """Tell whether the answer may be several vectors or matrices."""
    is_open = field.form == Form.VECTORS or not (field.form or shape(field))
    return field.kind is Kind.MATRIX and is_open


def candidates(field: Field) -> tuple[str, ...]:
    """Return distinct canonical values that `field` accepts, the plainest first; never a blank."""
    values = []
    for typed in record_of(field).guesses(field):
        try:
            values.append(read(field, typed))
        except Unreadable:
            continue
    return tuple(dict.fromkeys(values))


def transpose(typed: str) -> str:
    """Return text for the transpose of each matrix typed; unreadable text is kept as it is."""
    found = matrices_in(typed)
    return matrices.as_text(tuple(map(matrices.transpose_matrix, found))) if found else typed
