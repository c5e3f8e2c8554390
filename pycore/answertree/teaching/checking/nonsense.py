"""Answers that should earn nothing: blanks, stray text, zeros, and numbers far off the mark."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

from answertree import fields
from answertree.fields import Field, Kind, Unreadable, forms
from answertree.problem import Case, Prompt
from answertree.teaching.checking.candidates import is_zero
from answertree.teaching.checking.findings import Finding, Trouble, Weight, quote
from answertree.teaching.checking.groups import GroupProbe
from answertree.teaching.checking.trials import Answers, Trial, Trials

STRAY_TEXT = "qzx"
FAR_OFF = 137  # large enough to be wrong, and small enough for a script that loops up to it
_ENOUGH = 0.5
_MOST_PARTS = 20
_UNEARNED = "anything in"

_ASKS_FOR_PROSE = re.compile(
    r"explain|describe|justify|\bwhy\b|comment|reflect|opinion|feedback|own words|sentence"
    r"|your (?:\w+ )?(?:name|reason|e-?mail|thought|group|partner)|\bwho did you|optional"
    r"|not (?:be )?(?:marked|graded)|ungraded|press enter|how (?:long|hard|confident)"
    r"|explica|describ|justifi|tu nombre|expliqu|décri|votre nom|erklär|beschreib|begründ"
    r"|解释|说明|描述|姓名|اشرح|علل|اسمك",
    re.IGNORECASE,
)
_ASKS_ABOUT_THE_STUDENT = re.compile(r"\b(?:[Yy]ou|[Yy]our|I (?:have|am|did|confirm|worked))\b")


@dataclass(slots=True)
class Probed:
    findings: list[Finding] = field(default_factory=list)
    topics: list[str] = field(default_factory=list)  # tried here, so that "always" can be told
    accepts_anything: bool = False


def probe_nonsense(judge: Trials, best: Trial, cases: Sequence[Case]) -> Probed:
    """Try nonsense in each part of the best answers known, and then in all parts at once."""
    probed = Probed()
    stated = [case.answers for case in cases if case.score == 1]
    for part in range(min(len(best.run.prompts), _MOST_PARTS)):
        if best.run.prompts[part].blanks:
            group = GroupProbe(judge, best, part, (str(FAR_OFF), str(-FAR_OFF - 1)))
            probed.findings += group.findings()
            probed.topics += group.topics
            continue
        authors = [answers[part] for answers in stated if part < len(answers)]
        _Part(judge, best, part, authors).probe(probed)
    unread = [found for found in probed.findings if found.kind is Trouble.UNREAD_ANSWER]
    probed.accepts_anything = best.solved and len(unread) == len(best.run.prompts)
    explained = any(found.topic.startswith(_UNEARNED) for found in probed.findings)
    if not (explained or (unread and probed.accepts_anything)):
        _probe_whole(judge, probed, stated)
    return probed


def is_free_text(prompt: Prompt) -> bool:
    """Say whether a part seems to be for a person to read, not for the script to judge."""
    ending = prompt.question.text.strip()[-160:]
    if prompt.field.kind is Kind.TEXTAREA:
        return True
    if prompt.field.is_choice:
        return bool(_ASKS_ABOUT_THE_STUDENT.search(ending) or _ASKS_FOR_PROSE.search(ending))
    plain = prompt.field.kind is Kind.TEXT and not prompt.field.form
    return plain and bool(_ASKS_FOR_PROSE.search(ending))


class _Part:
    def __init__(self, judge: Trials, best: Trial, index: int, authors: list[str]) -> None:
        self._judge, self._best, self._index = judge, best, index
        self._prompt = best.run.prompts[index]
        self._field = self._prompt.field
        self._right = best.answers[index] if index < len(best.answers) else ""
        self._authors = [value for text in authors if (value := _read(self._field, text))]
        self._topic = f"part {index + 1}, line {self._prompt.line}"

    def probe(self, probed: Probed) -> None:
        if self._field.is_choice:
            probed.findings.extend(self._choices())
            return
        wrong = [self._with(value) for value in _far_off(self._field, self._right)]
        zero = _zero(self._field, self._right)
        if not wrong:
            return
        if all(trial.solved for trial in wrong) and (not zero or self._with(zero).solved):
            stray = _read(self._field, STRAY_TEXT)
            anything = self._with(stray) if stray else wrong[0]
            probed.findings.append(self._unread(anything if anything.solved else wrong[0]))
            return
        # A wrong answer keeps the marks of the other parts; nonsense must not do better.
        floor = min(trial.run.score for trial in wrong)
        for name, value in ("a blank", ""), ("any text", _read(self._field, STRAY_TEXT)):
            if value is not None and self._pays(trial := self._with(value), floor):
                optional = value == "" and is_free_text(self._prompt)
                weight = Weight.WARNING if optional else Weight.FAULT
                probed.findings.append(self._paid(name, trial, floor, weight))
                return
        if unearned := self._unearned(_far_off(self._field, self._right)):
            probed.findings.append(unearned)
        elif zero:
            probed.topics.append(f"zero in {self._topic}")
            probed.findings.extend(self._zero_pays(zero, floor))

    def _with(self, value: str) -> Trial:
        answers = self._best.answers
        changed = (*answers[: self._index], value, *answers[self._index + 1 :])
        return self._judge.play(changed, finish=True)

    def _unearned(self, values: list[str]) -> Finding | None:
        """Find marks that every wrong answer gains over none, with no later part answered."""
        before = self._best.answers[: self._index]
        if len(before) < self._index or not values:
            return None
        floor = self._judge.play((*before, ""), finish=True).run.score
        if before and not floor:
            return None  # the earlier answers are paid only now, and have earned it
        trials = []
        for value in values:
            trials.append(self._judge.play((*before, value), finish=True))
            if trials[-1].run.score - floor < _ENOUGH - 1e-9:
                return None
        least = min(trials, key=lambda trial: trial.run.score)
        message = (
            f"Every wrong answer tried for {self._topic} scores at least {least.run.score:g},"
            f" against {floor:g} for a blank: these marks need no right answer."
        )
        topic = f"{_UNEARNED} {self._topic}"
        return self._judge.finding(Trouble.NONSENSE, Weight.FAULT, least, message, topic)

    def _pays(self, trial: Trial, floor: float) -> bool:
        return trial.run.score >= _ENOUGH and trial.run.score > floor

    def _paid(self, name: str, trial: Trial, floor: float, weight: Weight) -> Finding:
        if not trial.solved and trial.run.score - floor < _ENOUGH:
            weight = Weight.WARNING  # most of that score was earned by the other parts
        message = (
            f"With {name} for {self._topic}, the score is {trial.run.score:g};"
            f" a wrong answer there gives {floor:g}."
        )
        topic = f"{'zero' if 'zero' in name else name} in {self._topic}"
        return self._judge.finding(Trouble.NONSENSE, weight, trial, message, topic)

    def _zero_pays(self, zero: str, floor: float) -> Iterator[Finding]:
        matrix = self._field.kind is Kind.MATRIX
        if any(is_zero(self._field, value) for value in self._authors):
            return
        if not matrix and is_zero(self._field, self._right):
            return  # no other answer is known to pass, so it is simply the right one
        if self._pays(trial := self._with(zero), floor):
            name = "a zero matrix" if matrix else "zero"
            yield self._paid(name, trial, floor, Weight.FAULT_OR_WARNING)

    def _choices(self) -> Iterator[Finding]:
        others = [value for value in fields.candidates(self._field) if value != self._right]
        trials = [self._with(value) for value in others[:_MOST_PARTS]]
        # Options that lead to other questions have been looked at, though all are right.
        later = slice(self._index + 1, len(self._best.run.prompts))
        same = all(t.solved and t.transcript[later] == self._best.transcript[later] for t in trials)
        if self._best.solved and trials and same:
            yield self._unread(trials[0])
        elif self._best.solved and not any(trial.solved for trial in trials):
            yield from filter(None, [self._unearned(others[:_MOST_PARTS])])

    def _unread(self, trial: Trial) -> Finding:
        prose = any(len(value.split()) > 2 and value[0].isalpha() for value in self._authors)
        aside = (
            len(self._best.run.prompts) > 1
            and self._field == Field()
            and not re.search(r"[\d$=]", self._prompt.question.text)
            and not re.search(r"\d", "".join(self._authors))
            and self._with("").solved
            and _is_personal(self._prompt)
        )
        free = is_free_text(self._prompt) or aside or (prose and self._field == Field())
        given = quote(fields.short(self._field.kind, trial.answers[self._index]))
        message = (
            f"Nothing judges the answer to {self._topic}: {given} scores 1, as did every other"
            " answer tried." + (" That is fine if it is only for you to read." if free else "")
        )
        weight = Weight.WARNING if free else Weight.FAULT
        return self._judge.finding(Trouble.UNREAD_ANSWER, weight, trial, message, self._topic)


def _is_personal(prompt: Prompt) -> bool:
    text = prompt.question.text
    return bool(_ASKS_ABOUT_THE_STUDENT.search(text)) or not text.isascii()


def _probe_whole(judge: Trials, probed: Probed, stated: list[Answers]) -> None:
    styles: dict[str, Callable[[Field], str | None]] = {
        "blanks": lambda _: "",
        "stray text": lambda field: _read(field, STRAY_TEXT),
        "zeros": lambda field: _zero(field, ""),
        "wrong numbers": lambda field: next(reversed(_far_off(field, "")), None),
    }
    for name, answer in styles.items():
        trial = _walk(judge, answer)
        topic = f"only {name}"
        probed.topics.append(topic)
        if trial.run.score < _ENOUGH or (name == "wrong numbers" and probed.findings):
            continue
        accepted = trial.run.prompts if trial.solved else trial.run.prompts[:-1]
        if accepted and all(map(is_free_text, accepted)):
            weight = Weight.WARNING
        elif name in ("zeros", "wrong numbers") or any(
            prompt.field.kind is Kind.CHECKBOX for prompt in accepted
        ):
            weight = Weight.FAULT_OR_NOTHING  # zero, or a box left clear, may be right
        else:
            weight = Weight.FAULT
        if trial.answers in stated and weight is Weight.FAULT:
            weight = Weight.FAULT_OR_NOTHING
        message = f"A student who gives only {name} scores {trial.run.score:g}."
        if not trial.run.prompts:
            message = "The script asks nothing, so everyone scores 1."
        elif not trial.solved and trial.reason:
            message += f" The run ends at {trial.reason}"
        probed.findings.append(judge.finding(Trouble.NONSENSE, weight, trial, message, topic))
        probed.accepts_anything = trial.solved and name not in ("zeros", "wrong numbers")
        return


def _walk(judge: Trials, answer: Callable[[Field], str | None]) -> Trial:
    trial = judge.play(())
    while trial.waiting and len(trial.answers) < _MOST_PARTS:
        field = trial.run.prompts[-1].field
        value = "" if field.is_choice else answer(field)
        trial = judge.play((*trial.answers, value or ""))
    return judge.play(trial.answers, finish=True)


def _read(field: Field, text: str) -> str | None:
    try:
        return fields.read(field, text)
    except Unreadable:
        return None


def _zero(field: Field, right: str) -> str | None:
    if field.kind is Kind.MATRIX:
        return _filled(field, right, lambda: 0)
    return _read(field, "0") if field.kind is Kind.TEXT else None


def _far_off(field: Field, right: str) -> list[str]:
    """Return well-formed answers that are all but sure to be wrong, on both sides of zero."""
    if field.kind is Kind.MATRIX:
        steps = count(FAR_OFF)
        values = [_filled(field, right, lambda: next(steps) ** 3 % 1009 - 400)]
    else:
        values = [_read(field, str(number)) for number in (FAR_OFF, -FAR_OFF - 1)]
    return [value for value in values if value and value != right]


def _filled(field: Field, right: str, entry: Callable[[], int]) -> str | None:
    """Return matrices of the right answer's shapes, or of the field's, with the given entries."""
    try:
        shapes = [(len(rows), len(rows[0])) for rows in json.loads(_read(field, right) or "")]
    except ValueError:
        shapes = [forms.shape(field) or (2, 1)]
    grids = [[[entry() for _ in range(width)] for _ in range(height)] for height, width in shapes]
    return _read(field, json.dumps(grids))
