"""A class list: a course system's sheet, any table of students, or bare IDs, one to a line."""

from answertree.teaching.roster.columns import GradeColumn, find_course_columns, find_grade_column
from answertree.teaching.roster.filling import Filling, Grade, fill
from answertree.teaching.roster.reading import Roster, read_roster

__all__ = [
    "Filling",
    "Grade",
    "GradeColumn",
    "Roster",
    "fill",
    "find_course_columns",
    "find_grade_column",
    "read_roster",
]
