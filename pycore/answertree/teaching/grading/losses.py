"""Says where in a run the marks went: to which part, to which blank, and why."""

import html
import re
from collections.abc import Iterator, Sequence

from answertree.fields import editable
from answertree.messages import Message
from answertree.problem import Marks, Output, Run, Script
from answertree.problem.judging import judged
from answertree.teaching.grading.results import Ending, Loss, Outcome

_LONGEST_REASON, _LONGEST_ANSWER = 4000, 200
_NOTHING = 1e-9
_VARYING = re.compile(r"\$\$.*?\$\$|\$.*?\$|[-\d./]*\d", re.DOTALL)


def losses_in(
    result: Run, outcome: Outcome, answers: Sequence[str], script: Script
) -> tuple[Loss, ...]:
    """What was taken off on the way stays with its own part. The rest goes where the run ended."""
    losses, left = [], 1 - result.score
    for loss in (
        *_on_the_way(result, answers, script),
        _at_the_end(result, outcome, answers, script),
    ):
        if (amount := min(loss.amount, left)) > _NOTHING:
            losses.append(loss._replace(amount=amount, answer=loss.answer[:_LONGEST_ANSWER]))
            left -= amount
    return tuple(losses)


def _on_the_way(result: Run, answers: Sequence[str], script: Script) -> Iterator[Loss]:
    for index in range(len(judged(result, len(answers)))):
        marks = result.marks_of(index)
        blanks = [*_in_blanks(index + 1, marks, script)]
        yield from blanks
        said = Output(*map(" ".join, zip(*((m.text, m.html) for m in marks.messages), strict=True)))
        amount = marks.lost - sum(blank.amount for blank in blanks)
        loss = Loss(amount, index + 1, 0, "", _answer(result, answers, index))
        yield _explained(loss, said, None, answers[: index + 1], script)


def _in_blanks(part: int, marks: Marks, script: Script) -> Iterator[Loss]:
    weights = sum(blank.weight for blank in marks.blanks)
    for number, blank in enumerate(marks.blanks, 1):
        if blank.score is not None and blank.score < 1:
            amount = marks.worth * blank.weight * (1 - blank.score) / weights
            loss = Loss(amount, part, number, Ending.UNFINISHED, blank.text)
            notice = blank.slip or blank.notice
            yield (
                _explained(loss, blank.message, notice, [blank.text], script)
                if blank.text
                else loss
            )


def _at_the_end(result: Run, outcome: Outcome, answers: Sequence[str], script: Script) -> Loss:
    loss = Loss(1.0, outcome.part, 0, outcome.verdict)
    if outcome.verdict is not Ending.WRONG or not outcome.part:
        return loss
    loss = loss._replace(answer=_answer(result, answers, outcome.part - 1))
    return _explained(loss, result.message, result.notice, answers[: outcome.part], script)


def _answer(result: Run, answers: Sequence[str], index: int) -> str:
    prompt = result.prompts[index]
    return "" if prompt.blanks else editable(prompt.field.kind, answers[index])


def _explained(
    loss: Loss, said: Output, notice: Message | None, answers: Sequence[str], script: Script
) -> Loss:
    if notice and not said.text:
        return loss._replace(kind=f"notice:{notice.key}", notice=notice.as_json())
    text = kind = said.text[:_LONGEST_REASON]
    for answer in answers:
        if answer not in script.code:  # so it is an echo, and no word of the script's own
            kind = kind.replace(answer, "#")
    reason = said.html if text == said.text else html.escape(text) + "…"
    return loss._replace(kind="said:" + _VARYING.sub("#", kind)[:80], reason=reason)
