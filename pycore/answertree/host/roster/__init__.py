"""A class list: a CSV as Excel, Moodle or Canvas saves it, or bare IDs, one to a line."""

from answertree.grading.people import Member
from answertree.host.roster.filling import GradeColumn, find_grade_column
from answertree.host.roster.reading import Roster, read_roster

__all__ = ["GradeColumn", "Member", "Roster", "find_grade_column", "read_roster"]
