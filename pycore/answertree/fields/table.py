"""Finds the record of a field: by its form where that has one, and otherwise by its kind."""

from answertree.fields import arranging, basic, group, mathematics, points
from answertree.fields.kinds import Field, Kind
from answertree.fields.record import Record

_BY_FORM: dict[str, Record] = {
    **arranging.RECORDS,
    **basic.RECORDS,
    **mathematics.RECORDS,
    **points.RECORDS,
}
_BY_KIND = {**basic.BY_KIND, Kind.BLANKS: group.RECORD}


def record_of(field: Field) -> Record:
    # A form narrows a line of text; a file may still pair one with any kind.
    by_form = _BY_FORM.get(field.form) if field.kind is Kind.TEXT else None
    return by_form or _BY_KIND[field.kind]
