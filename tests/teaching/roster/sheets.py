"""Class lists in the shapes that course systems export."""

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
