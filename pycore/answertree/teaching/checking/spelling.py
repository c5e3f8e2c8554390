"""Right answers written another way."""

import re
from collections.abc import Iterator

from answertree.fields import Field
from answertree.teaching.checking.assumptions import probe_assumptions
from answertree.teaching.checking.findings import Finding, Trouble, Weight, quote
from answertree.teaching.checking.nonsense import FAR_OFF
from answertree.teaching.checking.trials import Trial, Trials

_WHOLE = re.compile(r"-?(?:0|[1-9]\d{0,14})")
_DECIMAL = re.compile(r"-?\d{1,15}\.\d{1,15}")
_FRACTION = re.compile(r"-?\d+/\d+")
_ABOUT_DIGITS = re.compile(
    r"binary|octal|hexadecimal|\bbase\b|\bbits?\b|digit|\bcode\b|string|significant|decimal place"
    r"|\bprint|output",
    re.IGNORECASE,
)


def respellings(answer: str) -> list[str]:
    """Return other ways to write `answer` that any teacher would accept.

    >>> respellings("2"), respellings("-0.5")
    (['+2', '2.0'], ['-0.50'])
    """
    signed = [] if answer.startswith("-") or answer == "0" else [f"+{answer}"]
    if _WHOLE.fullmatch(answer):
        return [*signed, f"{answer}.0"]
    if _DECIMAL.fullmatch(answer):
        return [*signed, answer[:-2] if answer.endswith(".0") else f"{answer}0"]
    if _FRACTION.fullmatch(answer):
        return signed
    if answer.lower() in ("yes", "no", "true", "false"):
        return [text for text in (answer.lower(), answer.capitalize()) if text != answer]
    return []


def probe_spelling(judge: Trials, best: Trial) -> Iterator[Finding]:
    """To call a right answer wrong is a fault; to ask for it in another form, a warning."""
    yield from probe_assumptions(judge, best)
    accepted = best.answers if best.solved or best.waiting else ()
    for part, right in enumerate(accepted):
        prompt = best.run.prompts[part]
        if prompt.field != Field():
            continue  # other fields hand the script one spelling, whatever was typed

        def with_answer(value: str, part: int = part) -> Trial:
            return judge.play((*accepted[:part], value, *accepted[part + 1 :]))

        for text in respellings(right):
            trial = with_answer(text)
            if trial.progress[:3] >= best.progress[:3]:
                continue
            as_wrong = trial.failure == with_answer(str(FAR_OFF + (right == str(FAR_OFF)))).failure
            # A run that tripped has told the student that it could not read the answer.
            called_wrong = as_wrong and trial.run.notice is None
            fault = called_wrong and not text.isalpha()
            fault = fault and not _ABOUT_DIGITS.search(prompt.question.text)
            message = (
                f"Part {part + 1} accepts {quote(right)} but"
                f" {'marks' if called_wrong else 'cannot read'} {quote(text)}"
                f"{' as wrong' if called_wrong else ''} ({trial.reason})."
                + ("" if text.isalpha() else " answertree.author.ask_number reads both.")
            )
            weight = Weight.FAULT if fault else Weight.WARNING
            yield judge.finding(Trouble.SPELLING, weight, trial, message, f"line {prompt.line}")
            if fault:
                break
