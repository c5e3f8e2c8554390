"""A class's files to grades.

In a worker, where scripts run:

marking     one problem of one student; `losses` says where its marks went
errands     what a worker can be asked; `warming` is its rehearsal
results     what comes back

In the driver, which runs none:

arrivals    every file in the folders and zips; `papers` reads one
classroom   takes them through the workers; `outcomes` words what came back, and `spool` keeps it
owners      whose each file is, by `names` and `people`
gradebook   one grade for each student; `hand_marks` lays the teacher's over it
term        a course's gradebooks, joined by student
exports     rows and JSON
"""
