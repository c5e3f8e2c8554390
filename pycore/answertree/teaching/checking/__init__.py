"""A problem's faults, by search. Nothing here runs a script except through a `run` it is handed.

trials       runs of one script on one seed, each made once
clues        what a run gave away; `candidates` turns that into answers
search       backtracking over the parts of a problem
variant      all that is tried on one seed: `cases`, `nonsense`, `spelling`, `agreement`
verdicts     what only many seeds together can show, and the grouping of findings
scores       `#score` comments that have no effect
tex, browser what the page cannot render or run
"""
