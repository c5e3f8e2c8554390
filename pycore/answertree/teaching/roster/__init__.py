"""A class list: a CSV as Excel, Moodle or Canvas saves it, or bare IDs, one to a line."""

from answertree.teaching.grading.people import Member
from answertree.teaching.roster.filling import GradeColumn, find_grade_column
from answertree.teaching.roster.reading import Roster, read_roster

__all__ = ["GradeColumn", "Member", "Roster", "find_grade_column", "read_roster"]
