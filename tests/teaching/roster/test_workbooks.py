import csv
import io
from pathlib import Path

import openpyxl
import pytest

from answertree.teaching.errors import UserError
from answertree.teaching.sheets.cells import Number
from answertree.teaching.sheets.tables import new_sheet
from tests.teaching.roster.sheets import MOODLE, filled, ids


def workbook(formats=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    for cell, code in formats:
        sheet[cell].number_format = code
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def cells(data, sheet=0):
    rows = openpyxl.load_workbook(io.BytesIO(data)).worksheets[sheet].iter_rows()
    return [[(cell.value, cell.data_type) for cell in row] for row in rows]


def test_ids_read_as_the_spreadsheet_shows_them(read):
    rows = [["Spring"], [], ["Name", "Student ID"], ["A", 130], ["B", 131.0], ["C", "0132"]]
    roster = read(workbook([("B4", "00000")], Notes=[["Read me"]], Class=rows))
    assert (ids(roster), roster.warnings) == (["00130", "131", "0132"], ())


def test_a_second_list_in_the_workbook_is_not_passed_over_in_silence(read):
    roster = read(workbook(A=[["ID"], [130]], B=[["ID"], [131]]))
    assert roster.warnings == ('roster.csv: only "A" was read, not "B".',)


@pytest.mark.parametrize(
    ("cell", "cause"), [(1234567890123456, "has rounded the ID"), ("=A1+1", "is a formula")]
)
def test_an_id_that_the_workbook_does_not_hold_is_refused(read, cell, cause):
    with pytest.raises(UserError, match=f'"A", row 2: .*{cause}'):
        read(workbook(A=[["ID"], [cell]]))


def test_a_filled_workbook_keeps_its_formulas_and_other_sheets(read):
    rows = [["ID", "Grade", "Maximum grade", "Twice"], ["007", None, 1.125, "=2*B2"]]
    data = filled(read(workbook(Notes=[["Keep"]], Class=rows)), 10, name=Path("up.xlsx"))
    assert cells(data) == [[("Keep", "s")]]
    assert cells(data, 1)[1] == [("007", "s"), (1.125, "n"), (1.125, "n"), ("=2*B2", "f")]


def test_the_name_decides_the_format_of_a_filled_sheet(read):
    data = filled(read(MOODLE), name=Path("UP.XLSX"))
    assert cells(data)[1][2:6:3] == [("00130", "s"), (75, "n")]
    again = filled(read(data), name=Path("up.csv")).decode()
    expected = MOODLE.replace("Submitted,,", "Submitted,75,")
    assert [*csv.reader(io.StringIO(again))] == [*csv.reader(io.StringIO(expected))]


def test_text_in_a_new_workbook_is_text_and_points_are_numbers():
    row = ["00130", "=1+1", "#N/A", "a\x1b\ud800\nb", Number(2 / 3), "x" * 40_000]
    *short, (long, _) = cells(new_sheet(Path("g.xlsx"), [row]))[0]
    assert short == [("00130", "s"), ("=1+1", "s"), ("#N/A", "s"), ("a  \nb", "s"), (0.6667, "n")]
    assert long.endswith("does not fit in a cell)")
