"""Writes a saved file, in the one shape that older graders read too."""

import json
from collections.abc import Iterable
from typing import Any

from answertree.files.drafts import undecided_json
from answertree.files.saved import FORMAT_VERSION, SavedProblem
from answertree.files.trees import tree_json
from answertree.files.values import question_json


def write_saved(problems: Iterable[SavedProblem], set_aside: Iterable[SavedProblem] = ()) -> str:
    entries = [problem_json(problem) for problem in problems]
    if aside := [problem_json(problem) for problem in set_aside]:
        entries[0]["setAside"] = aside  # inside an entry, where no grader takes it for a problem
    # ASCII only, so that it survives any editor, mail program or default encoding.
    return json.dumps(entries, separators=(",", ":"))


def problem_json(problem: SavedProblem) -> dict[str, Any]:
    best = problem.best
    ours = {
        "formatVersion": FORMAT_VERSION,
        "assignmentId": problem.assignment,
        "problemId": problem.id,
        "studentId": problem.student,
        "seed": None if problem.seed is None else str(problem.seed),
        "inputs": [
            {
                **entry.extra,
                "id": index,
                "value": entry.value,
                "ready": entry.ready,
                **question_json(entry.question),
            }
            for index, entry in enumerate(problem.inputs)
        ],
        "answerTree": tree_json(problem.tree),
        **undecided_json(problem),
        "moved": problem.moved or None,
        "script": problem.script or None,
        "home": problem.home or None,
        "best": best and {"answers": best.answers, "score": best.score, "script": best.script},
        "shownScore": problem.shown_score,
        "code": problem.code or None,
    }
    return {**problem.extra, **{key: value for key, value in ours.items() if value is not None}}
