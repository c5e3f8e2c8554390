"""Partial credit and follow-through marks, as calls where plain scripts use `#score` comments."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from answertree.author.misuse import Misuse
from answertree.problem import Running, current


@dataclass(slots=True)
class _Ledger:
    kept: float = 0.0  # the score if the run fails now
    lost: float = 0.0


_ledgers: WeakKeyDictionary[Running, _Ledger] = WeakKeyDictionary()


def require(condition: object, message: str, *, score: float | None = None) -> None:
    """Unless `condition` holds, end as a wrong answer, with `score` or else the last `award`."""
    if score is not None:
        checked_score(score)  # on every run, so that a mistake shows before a student meets it
    if condition:
        return
    if score is not None:
        award(score)
    raise Exception(message)  # just as a script without helpers refuses an answer


def award(score: float) -> None:
    """From here on, work that is wrong or unfinished scores `score`, less any deductions."""
    score = checked_score(score)
    if running := current():
        ledger = _ledgers.setdefault(running, _Ledger())
        ledger.kept = _tidy(score - ledger.lost)
        running.award(ledger.kept)


def deduct(amount: float, message: str = "") -> None:
    """Take `amount` off for a slip, say `message`, and let the student carry on from it."""
    amount = checked_score(amount)
    if message:
        print(message)
    if running := current():
        ledger = _ledgers.setdefault(running, _Ledger())
        ledger.lost += amount
        final = _tidy(1 - ledger.lost)
        running.finish_with(final)
        if ledger.kept > final:  # giving up must never score more than finishing
            ledger.kept = final
            running.award(final)


def checked_score(score: float) -> float:
    if not 0 <= score <= 1:
        raise Misuse(f"A score runs from 0 to 1, not to {score}.")
    return float(score)


def _tidy(score: float) -> float:
    return max(0.0, round(score, 12))  # or 1 - 0.1 - 0.2 would be 0.7000000000000001
