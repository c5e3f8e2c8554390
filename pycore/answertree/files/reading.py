"""Reads a saved file: ours, an older tool's, or one that somebody has edited."""

from dataclasses import replace
from typing import Any

from answertree.fields import canonical
from answertree.files.drafts import UNDECIDED_KEYS, with_undecided
from answertree.files.saved import (
    FORMAT_VERSION,
    Best,
    Draft,
    SavedFile,
    SavedInput,
    SavedProblem,
)
from answertree.files.seeds import derive_seed
from answertree.files.text import BadFile, parse_json
from answertree.files.trees import read_tree
from answertree.files.values import (
    QUESTION_KEYS,
    as_answer,
    as_name,
    as_text,
    as_texts,
    as_whole,
    read_question,
    unknown_keys,
)
from answertree.messages import Message, say
from answertree.tree import MAX_DEPTH

MAX_PROBLEMS = 1000

_INPUT_KEYS = QUESTION_KEYS | {"id", "value", "ready"}
_PROBLEM_KEYS = UNDECIDED_KEYS.union(
    {"code", "seed", "inputs", "answerTree", "best", "shownScore", "pendingEvents", "setAside"},
    {"formatVersion", "assignmentId", "problemId", "studentId", "script", "home", "moved"},
)


def read_saved(data: bytes | str, *, trees: bool = True) -> SavedFile:
    """Read a whole file, or raise `BadFile`. Grading needs no `trees`, and is spared their cost."""
    return read_problems(parse_json(data), trees=trees)


def read_problems(source: Any, *, trees: bool = True) -> SavedFile:
    entries = [source] if isinstance(source, dict) else source
    if not isinstance(entries, list) or not any(map(_is_problem, entries)):
        raise BadFile(say("files.not_ours"))
    if len(entries) > MAX_PROBLEMS:
        raise BadFile(say("files.too_many_problems", limit=MAX_PROBLEMS))
    problems: list[SavedProblem] = []
    notices: list[Message] = []
    pending: list[Any] = []
    set_aside: list[SavedProblem] = []
    for number, entry in enumerate(entries, 1):
        if not _is_problem(entry):
            notices.append(say("files.problem_unreadable", number=number))
            problems.append(SavedProblem())  # holds the place of those that pair by position
            continue
        problem = _read_problem(entry, number)
        if trees:
            tree, damaged = read_tree(entry.get("answerTree"), problem.inputs)
            problem = replace(problem, tree=tree)
            if damaged:
                notices.append(say("files.tree_damaged", number=number))
        problems.append(problem)
        if isinstance(entry.get("pendingEvents"), list):
            pending += entry["pendingEvents"]
        if isinstance(aside := entry.get("setAside"), list):
            plain = [each | {"setAside": None} for each in aside if _is_problem(each)]
            try:
                set_aside += read_problems(plain, trees=trees).problems if plain else ()
            except BadFile:
                if trees:  # what does not count is no reason to refuse a grade
                    raise
    return SavedFile(tuple(problems), tuple(notices), tuple(pending), tuple(set_aside))


def _is_problem(entry: Any) -> bool:
    if not isinstance(entry, dict):
        return False
    inputs = entry.get("inputs")
    return isinstance(inputs, list) or (inputs is None and isinstance(entry.get("code"), str))


def _read_problem(entry: dict[str, Any], number: int) -> SavedProblem:
    if as_whole(entry.get("formatVersion")) > FORMAT_VERSION:
        raise BadFile(say("files.too_new"))
    inputs, drafts = _read_inputs(entry.get("inputs") or [], number)
    problem = SavedProblem(
        id=as_name(entry.get("problemId")),
        assignment=as_name(entry.get("assignmentId")),
        student=as_name(entry.get("studentId")),
        seed=_read_seed(entry.get("seed")),
        code=as_text(entry.get("code")),
        inputs=inputs,
        drafts=drafts,
        moved=as_whole(entry.get("moved")),
        script=as_text(entry.get("script")),
        home=as_text(entry.get("home")),
        best=_read_best(entry.get("best")),
        shown_score=_read_score(entry.get("shownScore")),
        extra=unknown_keys(entry, _PROBLEM_KEYS),
    )
    return with_undecided(problem, entry)


def _read_seed(seed: Any) -> int | None:
    if isinstance(seed, float) and seed.is_integer():
        return int(seed)
    name = as_name(seed)
    if name is None:
        return None
    try:
        return int(name)
    except ValueError:
        return derive_seed(name)


def _read_inputs(
    entries: list[Any], number: int
) -> tuple[tuple[SavedInput, ...], dict[tuple[str, ...], Draft]]:
    """Return the answers, then at most one unanswered field, and any text left standing in it."""
    # One more than the deepest path, for the field that waits.
    if len(entries) > MAX_DEPTH + 1:
        raise BadFile(say("files.too_many_answers", number=number, limit=MAX_DEPTH))
    inputs = [_read_input(entry) for entry in entries]
    count = max((index + 1 for index, entry in enumerate(inputs) if entry.ready), default=0)
    if count > MAX_DEPTH:
        raise BadFile(say("files.too_many_answers", number=number, limit=MAX_DEPTH))
    # A gap above a later answer is a missing answer, which is "" and keeps the rest in place.
    answered = [
        replace(entry, value=canonical(entry.question.field.kind, entry.value))
        if entry.ready
        else replace(entry, value="", ready=True)
        for entry in inputs[:count]
    ]
    if count == len(inputs):
        return tuple(answered), {}
    waiting = inputs[count]
    above = tuple(entry.value for entry in answered)
    drafts = {above: Draft(waiting.value, waiting.question, 0)} if waiting.value else {}
    return (*answered, replace(waiting, value="")), drafts


def _read_input(entry: Any) -> SavedInput:
    if not isinstance(entry, dict):
        entry = {"value": entry}
    ready = entry.get("value") is not None and entry.get("ready") not in (False, "false")
    value = as_answer(entry.get("value"))
    return SavedInput(value, ready, read_question(entry), unknown_keys(entry, _INPUT_KEYS))


def _read_best(source: Any) -> Best | None:
    if not isinstance(source, dict):
        return None
    answers, score = as_texts(source.get("answers")), _read_score(source.get("score"))
    if score is None or len(answers) > MAX_DEPTH:
        return None
    return Best(answers, score, as_text(source.get("script")))


def _read_score(score: Any) -> float | None:
    return float(score) if type(score) in (int, float) and 0 <= score <= 1 else None
