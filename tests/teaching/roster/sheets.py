"""Class lists in the shapes that course systems export."""

from answertree.teaching.roster import Filling, Grade, fill, find_grade_column
from tests.teaching.grading.making import HOMEWORK

MOODLE = (
    '\ufeffIdentifier,"Full name","ID number","Email address",Status,Grade,"Maximum Grade",'
    '"Grade can be changed","Last modified (submission)","Last modified (grade)"\n'
    '"Participant 7","Student 130",00130,s130@example.edu,Submitted,,100.00,Yes,"Monday, 9:00",-\n'
    '"Participant 8","Student 131",00131,s131@example.edu,"No submission",,100.00,Yes,-,-\n'
)
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (41),hw (42),Current Score\r\n"
    ",,,,,Manual Posting,,\r\n"
    "    Points Possible,,,,,5.00,20.00,(read only)\r\n"
    '"130, Student",131,00130,s130,A,4.00,,80.00\r\n'
    '"131, Student",8,00131,s131,A,5.00,,100.00\r\n'
    '"Student, Test",9,,0f3a,A,,,\r\n'
)
BRIGHTSPACE = (
    "\ufeffOrgDefinedId,Username,Last Name,First Name,"
    "hw Points Grade <Numeric MaxPoints:12.5 Weight:3 Category:Weekly work>,"
    "End-of-Line Indicator\r\n"
    "#00130,#s130,A,Student,,#\r\n"
    "#00131,#s_131,B,Student,,#\r\n"
)
BLACKBOARD = (
    '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t'
    '"Total [Total Pts: up to 2,000 Score] |1"\t"hw [Total Pts: 1,000 Score] |4711"\n'
    '"A"\t"Student"\t"s130"\t"00130"\t"5"\t"Needs Grading"\n'
    '"B"\t"Student"\t"s_131"\t"00131"\t"5"\t""\n'
)
GROUPS = (
    "Identifier,Full name,ID number,Status,Group,Grade,Maximum grade,Last modified (grade)\n"
    "Participant 11,Student A,130,Submitted,Team 1.1,,100.00,-\n"
    "Participant 12,Student B,131,Submitted,Team 1.1,,100.00,-\n"
    "Participant 13,Student C,132,Submitted,Team 11,,100.00,-\n"
    "Participant 14,Student D,133,Submitted,Default group,,100.00,-\n"
)


def ids(roster):
    return [member.id for member in roster.members]


def filling(roster, points=7.5, column=None, assignment=HOMEWORK, name=None):
    """Give the first student `points` out of 10."""
    first = roster.members[0]
    column = find_grade_column(roster, assignment, column)
    return fill(
        roster, name or roster.path, [Filling(column, [Grade(first.id, first, points)], 10)]
    )


def filled(*arguments, **options):
    return filling(*arguments, **options).data
