"""Groups of blanks. Each blank is marked on its own, so one run tries an answer in all of them."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest

from answertree import fields
from answertree.fields import Unreadable, group
from answertree.messages.catalogue import english
from answertree.problem import AskedBlank, Case, MarkedBlank, Status
from answertree.teaching.checking.candidates import candidates
from answertree.teaching.checking.clues import Clues
from answertree.teaching.checking.findings import Finding, Trouble, Weight, quote
from answertree.teaching.checking.trials import Answers, Trial, Trials

_MOST_GUESSES = 40  # for blanks that do not know their right answer
_MOST_WRONG = 5
_MOST_LEFT_EMPTY = 4
_NUMBER = re.compile(r"\d+(?:\.\d+)?")


def solution_in_blanks(judge: Trials) -> list[Case]:
    """Return the solution as a case, if every question is a group that knows its answers."""
    trial = judge.play(())
    while trial.waiting:
        rights = [blank.right for blank in trial.run.prompts[-1].blanks]
        if not rights or not all(rights):
            return []
        trial = judge.play((*trial.answers, group.joined(rights)))
    own_fault = any(marks.share != 1 for marks in trial.run.marks)  # `GroupProbe` names the blank
    return [Case(trial.answers)] if trial.answers and not own_fault else []


def best_answer(trials: Trials, before: Answers, clues: Clues) -> str:
    """Return the group's right answers, with the best guess for each blank that knows none."""
    blanks = trials.play(before).run.prompts[-1].blanks
    best, scores = [blank.right for blank in blanks], [-1.0] * len(blanks)
    guesses = {
        position: iter(dict.fromkeys(islice(_guesses(blank, clues), _MOST_GUESSES * 4)))
        for position, blank in enumerate(blanks)
        if not blank.right
    }
    for _ in range(_MOST_GUESSES):
        fresh = {at: text for at, each in guesses.items() if (text := next(each, ""))}
        if not fresh:
            break
        texts = [fresh.get(position, text) for position, text in enumerate(best)]
        marked = trials.play((*before, group.joined(texts))).run.marks_of(len(before)).blanks
        for position, mark in enumerate(marked):
            score = -0.5 if mark.slip else 1 if mark.score is None else mark.score
            if position in fresh and score > scores[position]:
                best[position], scores[position] = texts[position], score
            if score == 1:
                guesses.pop(position, None)
    return group.joined(best)


def _guesses(blank: AskedBlank, clues: Clues) -> Iterator[str]:
    plain = fields.candidates(blank.field)
    return chain(blank.words, plain if blank.options else candidates(blank.field, clues))


class GroupProbe:
    """What is wrong with one group, where `best` holds the best answers known."""

    def __init__(self, judge: Trials, best: Trial, index: int, far_off: Sequence[str]) -> None:
        self._judge, self._best, self._index, self._far_off = judge, best, index, far_off
        self._prompt = best.run.prompts[index]
        self._marked = best.run.marks_of(index).blanks
        self._texts = [mark.text for mark in self._marked]
        self._passes_anything: set[int] = set()
        self.topics: list[str] = []  # those on which zero was tried

    def findings(self) -> list[Finding]:
        if not self._marked:
            return []
        return [
            *self._own_answers(),
            *self._unread(),
            *self._zeros(),
            *self._gaps(),
            *self._worth(),
            *self._free_marks(),
        ]

    def _own_answers(self) -> Iterator[Finding]:
        all_known = all(mark.right for mark in self._marked)
        for position, mark in enumerate(self._marked):
            tried = mark.right and mark.text == mark.right and (all_known or not mark.by_script)
            if tried and mark.score not in (1, None):
                ours = mark.slip or mark.notice
                reason = mark.message.text or (english(ours) if ours else "")
                message = (
                    f"{self._name(position).capitalize()} gives its own right answer,"
                    f" {quote(mark.right)}, a score of {mark.score:g}. {reason}"
                )
                yield self._finding(Trouble.SOLUTION, Weight.FAULT, self._best, message, position)

    def _unread(self) -> Iterator[Finding]:
        others = list(map(self._others, self._prompt.blanks, self._texts))
        # Not always the same in every blank, since one may be marked by following another.
        unlike = [each[at % len(each)] if each else "" for at, each in enumerate(others)]
        trials = [self._with(texts) for texts in (*zip_longest(*others, fillvalue=""), unlike)]
        for position, blank in enumerate(self._prompt.blanks):
            marks = [(trial, mark) for trial in trials if (mark := self._mark(trial, position))]
            tried = len({mark.text for _, mark in marks})
            enough = tried >= (1 if blank.options else 2) and self._marked[position].score == 1
            if blank.weight and enough and all(mark.score == 1 for _, mark in marks):
                message = (
                    f"Anything passes in {self._name(position)}: {quote(marks[0][1].text)}"
                    " is marked right, as was every other answer tried."
                )
                self._passes_anything.add(position)
                trial = marks[0][0]
                yield self._finding(Trouble.UNREAD_ANSWER, Weight.FAULT, trial, message, position)

    def _others(self, blank: AskedBlank, text: str) -> list[str]:
        plain = fields.candidates(blank.field)
        ends = chain.from_iterable(zip(plain, reversed(plain), strict=True))
        readable = (each for each in chain(self._far_off, ends) if _reads(blank, each))
        return [each for each in dict.fromkeys(readable) if each != text][:_MOST_WRONG]

    def _zeros(self) -> Iterator[Finding]:
        zeros = list(map(_zero, self._prompt.blanks, self._texts))
        for position, zero in enumerate(zeros):
            if not zero or position in self._passes_anything:
                continue
            # A zero that follows from another blank's zero has earned its mark.
            alone = [zero if at == position else text for at, text in enumerate(self._texts)]
            trial = self._with(zeros)
            if (mark := self._mark(trial, position)) and mark.by_script:
                trial = self._with(alone)
            if not (mark := self._mark(trial, position)):
                continue
            self.topics.append(topic := f"zero in {self._name(position)}")
            if mark.score == 1 and mark.weight:
                message = f"With {quote(zero)} in {self._name(position)}, it is marked right."
                weight = Weight.FAULT_OR_WARNING
                yield self._judge.finding(Trouble.NONSENSE, weight, trial, message, topic)

    def _gaps(self) -> Iterator[Finding]:
        """An empty blank gives the script None, which its author may not have thought of."""
        if not self._best.solved:
            return
        by_script = [at for at, mark in enumerate(self._marked) if mark.by_script]
        for position in dict.fromkeys([*by_script, *range(len(self._texts))][:_MOST_LEFT_EMPTY]):
            texts = ["" if at == position else text for at, text in enumerate(self._texts)]
            trial = self._with(texts)
            run = trial.run
            tripped = run.status is Status.WRONG and run.notice and "NoneType" in run.traceback
            if any(texts) and tripped:
                message = (
                    f"With {self._name(position)} empty, the script stops ({trial.reason})."
                    " An empty blank's value is None."
                )
                yield self._finding(Trouble.CRASH, Weight.WARNING, trial, message, position)
                return

    def _worth(self) -> Iterator[Finding]:
        run, index = self._best.run, self._index
        given = self._judge.play(self._best.answers[: index + 1], finish=True)
        total = sum(marks.worth for marks in run.marks[: index + 1])
        if self._best.solved and given.run.score == 1 and not given.solved:
            cause, weight = "so the later parts can be left out for full marks", Weight.FAULT
        elif total > 1 + 1e-9 and run.marks[index].worth:
            cause, weight = "so a mistake costs more than its share", Weight.WARNING
        else:
            return
        message = (
            f"The groups up to part {index + 1} are worth {total:g} of the problem, {cause}."
            " Give each `ask_all` its `worth`."
        )
        yield self._judge.finding(Trouble.NONSENSE, weight, given, message, "worth")

    def _free_marks(self) -> Iterator[Finding]:
        run = self._best.run
        if self._index < len(run.prompts) - 1 or not all(each.blanks for each in run.prompts):
            return
        total = sum(marks.worth for marks in run.marks)
        empty = self._judge.play(("",) * len(run.prompts))
        if total < 1 and round(empty.run.score, 6):
            message = (
                f"The groups are worth {total:g} of the problem in all, so empty blanks score"
                f" {empty.run.score:g}. Make each `worth` such that they add up to 1."
            )
            yield self._judge.finding(Trouble.NONSENSE, Weight.FAULT, empty, message, "free marks")

    def _with(self, texts: Sequence[str]) -> Trial:
        return self._judge.play((*self._best.answers[: self._index], group.joined(texts)))

    def _mark(self, trial: Trial, position: int) -> MarkedBlank | None:
        """Return the mark of a blank that held something it could read."""
        marked = trial.run.marks_of(self._index).blanks
        mark = marked[position] if position < len(marked) else None
        return mark if mark and mark.text and not mark.slip else None

    def _name(self, position: int) -> str:
        return f"blank {position + 1} of part {self._index + 1}, line {self._prompt.line}"

    def _finding(
        self, kind: Trouble, weight: Weight, trial: Trial, message: str, position: int
    ) -> Finding:
        return self._judge.finding(kind, weight, trial, message.strip(), self._name(position))


def _reads(blank: AskedBlank, text: str) -> bool:
    try:
        return bool(fields.read(blank.field, text))
    except Unreadable:
        return False


def _zero(blank: AskedBlank, right: str) -> str:
    """Return zero in the shape of a right answer; nothing if that is zero, or is no number."""
    if blank.options or not re.search("[1-9]", right):
        return ""
    shaped = "" if re.search("[a-zA-Z]", right) else _NUMBER.sub("0", right)
    several = re.search(r"[,;\n]", right)
    return next((text for text in (shaped if several else "", "0") if _reads(blank, text)), "")
