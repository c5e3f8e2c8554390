"""An `exit()` that is meant as success. Short of the last statement, it is a wrong answer."""

import re
from collections.abc import Iterator

from answertree.problem import Status
from answertree.teaching.checking.findings import Finding, Trouble, Weight, quote
from answertree.teaching.checking.trials import Trial, Trials

_EXIT = re.compile(r'File "(?P<file>.*)", line (?P<line>\d+).*\n(?P<code>.*)\nSystemExit\Z')
_WITH_A_FAILURE = re.compile(r"\(\s*-?[1-9]")
_PRAISE = re.compile(
    r"\W*(?:th(?:at|is)(?: i|.)s |all |you are )?"
    r"(?:correcto?|right|well done|good(?: job)?|great|excellent|perfect|yes|congratulations"
    r"|richtig|exact|bravo|muy bien|正确|صحيح)\s*(?:[.!！。]|$)",
    re.IGNORECASE,
)


def early_exits(judge: Trials, *, solved: bool) -> Iterator[Finding]:
    """`print("No."); exit()` is sound, so a fault needs the script's own word for success."""
    wrong = [trial for trial in judge.made if trial.run.status is Status.WRONG]
    ways = {trial.failure for trial in wrong}
    for trial in wrong:
        found = _EXIT.search(trial.run.traceback)
        if not found:
            continue
        place = f"line {found['line']}"
        place += f" of {found['file']}" if found["file"] != judge.script.name else ""
        praise = _praise(trial)
        suspect = not solved and len(ways) > 1 and not _WITH_A_FAILURE.search(found["code"])
        if praise or suspect:
            message = (
                f"The exit on {place} counts as a wrong answer, and scores {trial.run.score:g}"
                + (f" after the script has said {quote(praise)}." if praise else ".")
                + " For full marks, let the script reach its end, or call award(1) first."
            )
            weight = Weight.FAULT if praise else Weight.WARNING
            yield judge.finding(Trouble.EARLY_EXIT, weight, trial, message, place)


def _praise(trial: Trial) -> str:
    last = re.sub("<[^<>]*>", "", trial.run.closing.text).strip().rpartition("\n")[2]
    return last if _PRAISE.match(last) else ""
