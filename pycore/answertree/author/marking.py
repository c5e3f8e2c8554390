"""Partial credit and follow-through marks, as calls where plain scripts use `#score` comments."""

from collections.abc import Callable
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from answertree.author.misuse import Misuse
from answertree.problem import Marks, Running, current
from answertree.problem.running import calling_line


@dataclass(slots=True)
class _Ledger:
    kept: float = 0.0  # the score if the run fails now
    lost: float = 0.0
    awards: int = 0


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
        ledger.awards += 1
        _keep(running, score - ledger.lost)


def deduct(amount: float, message: str = "") -> None:
    """Take `amount` off for a slip, say `message`, and let the student carry on from it."""
    amount = checked_score(amount)
    running = current()
    if running:
        _lose(running, amount)
    if message and running and running.prompts:
        # It is shown beside the answer, but stays in the next question's text, for its digest.
        running.write(f"{message}\n", marked_up=False)
        running.note(Marks(messages=(running.render(str(message), calling_line()),)))
    elif message:
        print(message)


def open_share(running: Running, worth: float) -> Callable[[float, float], None]:
    """Return the function that settles a part, given the shares of `worth` earned and lost."""
    ledger = _ledgers.setdefault(running, _Ledger())
    awards = ledger.awards

    def settle(earned: float, lost: float) -> None:
        # An `award` since the question has counted the whole of the part already.
        kept = ledger.kept + worth * (earned if ledger.awards == awards else -lost)
        _lose(running, worth * lost)
        _keep(running, min(kept, 1 - ledger.lost))

    return settle


def _keep(running: Running, score: float) -> None:
    ledger, score = _ledgers[running], _tidy(score)
    running.note(Marks(earned=score - ledger.kept))
    ledger.kept = score
    running.award(score)


def _lose(running: Running, amount: float) -> None:
    ledger = _ledgers.setdefault(running, _Ledger())
    ledger.lost += amount
    final = _tidy(1 - ledger.lost)
    running.finish_with(final)
    running.note(Marks(lost=amount))
    if ledger.kept > final:  # giving up must never score more than finishing
        ledger.kept = final
        running.award(final)


def checked_score(score: float) -> float:
    if not 0 <= score <= 1:
        raise Misuse(f"A score runs from 0 to 1, not to {score}.")
    return float(score)


def _tidy(score: float) -> float:
    return max(0.0, round(score, 12))  # or 1 - 0.1 - 0.2 would be 0.7000000000000001
