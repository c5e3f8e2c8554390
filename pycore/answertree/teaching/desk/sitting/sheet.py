"""The teacher's own sheet: who is in it, which column takes the grades, and on what scale."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from answertree.teaching.deliveries import filled_sheet
from answertree.teaching.desk import Desk
from answertree.teaching.desk.sitting.given import Given, worded
from answertree.teaching.desk.sitting.present import Sitting, class_list
from answertree.teaching.errors import UserError
from answertree.teaching.grader import grade_columns
from answertree.teaching.grading.term import Term
from answertree.teaching.roster import GradeColumn, Roster
from answertree.teaching.roster.filling import Filled
from answertree.teaching.roster.reading import column_names
from answertree.teaching.sheets.cells import read_number
from answertree.teaching.sheets.headings import choose
from answertree.teaching.wording import counted

_WHOLE_COURSE = (
    "That column gets the whole course's total. For one assignment's grades, choose it under "
    "“Assignment”."
)


def about_roster(desk: Desk, given: Given) -> dict[str, object] | None:
    if not given.roster:
        return None
    roster, fault = class_list(desk, given)
    names: Sequence[str] = roster.sheet.titles if roster else ()
    if not names:
        with suppress(UserError):
            names = column_names(desk.inbox / "roster" / given.roster)
    about = ""
    if roster:
        students = counted(len(roster.members), "student")
        about = f'A {roster.sheet.kind} of {students}, with IDs in "{roster.id_heading}".'
    return {
        "about": about,
        "fault": fault,
        "warnings": roster.warnings if roster else (),
        "columns": _choices(names, by_heading=bool(roster and roster.header)),
    }


def about_filling(now: Sitting) -> dict[str, object] | None:
    """Say beforehand all that the command says once it has filled the sheet."""
    if now.roster is None:
        return None
    sheet = now.roster.sheet
    about = {"columns": _choices(sheet.titles, by_heading=True), "advice": sheet.advice}
    unscaled: list[str] = []
    try:
        found = grade_columns(now.run.scored.subject, now.roster, now.given.grade_column or None)
        unscaled = [each.heading for each in found if each.maximum is None and not each.is_new]
        done = filled(now)
    except UserError as error:
        return {**about, "unscaled": unscaled, "fault": worded(now.desk, error.message)}
    warnings = [*done.warnings]
    if isinstance(now.grades, Term) and now.given.grade_column:
        warnings.insert(0, _WHOLE_COURSE)
    return {**about, "unscaled": unscaled, "summary": done.summary, "warnings": warnings}


def filled(now: Sitting) -> Filled:
    if now.roster is None:
        raise UserError("Add the sheet to fill under “Roster”.")
    found = grade_columns(now.run.scored.subject, now.roster, now.given.grade_column or None)
    columns = [_scaled(each, now.given.maximums.get(each.heading, "").strip()) for each in found]
    return filled_sheet(filled_name(now.roster), now.grades, now.roster, columns)


def filled_name(roster: Roster) -> Path:
    """In the format that it came in, which is what its course system takes back."""
    suffix = roster.path.suffix if roster.path.suffix.lower() not in ("", ".xlsx") else ".csv"
    return Path(f"{roster.path.stem}-filled{'.xlsx' if roster.table.title else suffix}")


def _scaled(column: GradeColumn, maximum: str) -> GradeColumn:
    if column.maximum or column.is_new or not maximum:
        return column
    number = read_number(maximum)
    if number is None or not number.value:
        raise UserError(f'"{maximum}" is no maximum for "{column.heading}". Give one such as 100.')
    return replace(column, maximum=replace(number, mark=""))


def _choices(names: Sequence[str], *, by_heading: bool) -> list[tuple[str, str]]:
    """Return what the command's option would be given for each column, and its label."""
    return [
        (name if by_heading and name and choose(names, name) == at else str(at + 1), name)
        for at, name in enumerate(names[:500])
        if name
    ]
