"""A problem's faults, by search.

In a worker, where scripts run:

trials       runs of one script on one seed, each made once
clues        what a run gave away; `candidates` turns that into answers
search       backtracking over the parts of a problem
variant      all that is tried on one seed: `cases`, `nonsense`, `spelling`, `agreement`
errands      what a worker can be asked

In the driver, which runs none:

session      the stages of a whole check; `crew` makes their jobs
survey       every problem on every seed; `replays` and `spares` go on from there
verdicts     what only many seeds together can show, and the grouping of findings
scores       `#score` comments that have no effect
mathematics  what the page cannot render; `browser`, what it cannot run
"""
