"""Several blanks in one question: asking for them, marking them, and settling the score.

A group stays open until the next question or the script's end, so that `mark` can judge blanks
that depend on each other.
"""

import atexit
import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from answertree.author import terminal
from answertree.author.blank_base import Blank, Judgement, as_score
from answertree.author.marking import checked_score, open_share
from answertree.author.misuse import Misuse
from answertree.author.printed import printed_blanks
from answertree.fields import group
from answertree.messages import say
from answertree.messages.catalogue import english
from answertree.problem import Halt, MarkedBlank, Marks, Output, Running, Status, current
from answertree.problem.blanks import described, numbered, placed, serials, shown, verdict_in_words
from answertree.problem.running import calling_line

MOST_BLANKS = 100
_NOT_GIVEN: Any = object()


def ask_all(text: str = "", worth: float = 1, require: bool = False) -> list[Any]:
    """Ask for the blanks in `text`, and return their values: None for one that is empty.

    The share of `worth` that they earn is kept, and the rest comes off. With `require`, the next
    part waits until all are right.
    """
    worth, text = checked_score(worth), str(text)
    running = current()
    asked = _InRun(running, text, worth, require) if running else _AtTerminal(text, require)
    return [entry.value for entry in asked.entries]


def mark(blank: Blank, score: object = None, message: str = "", *, right: Any = _NOT_GIVEN) -> None:
    """Judge a blank of the last `ask_all`, with a bool or a score. An empty one earns nothing.

    With `right` in place of a score, its kind judges it against that answer too, and the better
    score counts: so a student can follow through from a mistake in another blank.
    """
    running = current()
    asked = running.open_part if running else terminal.open_part()
    if not isinstance(asked, _Group) or not any(blank is each for each in asked.blanks):
        raise Misuse("`mark` takes a blank of the last `ask_all`, before the next question.")
    if right is _NOT_GIVEN:
        asked.mark(blank, score, str(message))
    elif score is None:
        asked.follow_through(blank, right, str(message))
    else:
        raise Misuse("Give `mark` a score or `right`, not both.")


class _Group:
    def __init__(self, order: Sequence[int]) -> None:
        known = printed_blanks()
        self.order = [serial for serial in order if serial in known]
        self.blanks = [known[serial] for serial in self.order]
        if not self.blanks:
            raise Misuse('`ask_all` found no blank. Put one in its text: f"x = {blank.number(2)}".')
        if len(set(self.order)) < len(self.order):
            raise Misuse("One blank stands twice in this question. Make one for each place.")
        if len(self.blanks) > MOST_BLANKS:
            raise Misuse(f"A question holds at most {MOST_BLANKS} blanks.")
        if not any(blank.weight for blank in self.blanks):
            raise Misuse("Every blank has weight 0. For a question without marks, give worth=0.")
        self.asked = tuple(blank.asked() for blank in self.blanks)
        self.field = group.group_of(blank.field for blank in self.blanks)
        self.by_script: set[int] = set()

    def text(self, printed: str) -> str:
        controls = (described(position, blank) for position, blank in enumerate(self.asked))
        return "\n".join([numbered(printed, self.order), *filter(None, controls)])

    def receive(self, texts: Sequence[str]) -> None:
        self.entries = [blank.entry(text) for blank, text in zip(self.blanks, texts, strict=True)]
        pairs = zip(self.blanks, self.entries, strict=True)
        self.judgements = [blank.judgement(entry) for blank, entry in pairs]

    def mark(self, blank: Blank, score: object, message: str) -> None:
        position = self.blanks.index(blank)
        if self.entries[position].is_given:
            earlier, score = self.judgements[position], as_score(score)
            kept = earlier if score < 1 and not message else Judgement(None, None, message)
            self.judgements[position] = Judgement(score, kept.notice, kept.message)
            self.by_script.add(position)

    def follow_through(self, blank: Blank, right: Any, message: str) -> None:
        position = self.blanks.index(blank)
        entry, earlier = self.entries[position], self.judgements[position]
        if not entry.is_given or earlier.score == 1:
            return
        # None is the value of an empty blank, from which nothing follows.
        found = Judgement(0.0) if right is None else blank.judged_against(entry, right)
        if earlier.score is None:
            self.judgements[position] = replace(found, message=earlier.message)
        if (found.score or 0) > (earlier.score or 0):
            self.judgements[position] = replace(found, message=message)
        self.by_script.add(position)

    def unjudged(self) -> str:
        """Return the author's error, if there is a blank that nothing has judged."""
        scores = [judgement.score for judgement in self.judgements]
        if None not in scores:
            return ""
        return (
            f"Nothing judges blank {scores.index(None) + 1}. Give it its right answer or a "
            "function, or call `mark` on it before the next question."
        )

    def is_right(self) -> bool:
        return all(judgement.score in (1, None) for judgement in self.judgements)


class _InRun(_Group):
    def __init__(self, running: Running, text: str, worth: float, require: bool) -> None:
        running.close_part()
        running.write(text)
        printed = running.unasked()
        super().__init__(serials(printed.text))
        markup = printed.html and placed(printed.html, self.order)
        if markup is None:
            raise Misuse(
                "A blank cannot stand inside a tag, a drawing, or a formula's braces or "
                "environment. Lay such blanks out in an HTML table."
            )
        self._running, self._require, self._line = running, require, calling_line()
        value = running.ask_blanks(self.field, Output(self.text(printed.text), markup), self.asked)
        self.receive(group.texts(self.field, value))
        self._worth = worth
        self._settle_share = open_share(running, worth)
        running.open_part = self

    def settle(self, *, failing: bool) -> Halt | None:
        running = self._running
        blanks = tuple(map(self._marked, range(len(self.blanks))))
        running.note(Marks(blanks=blanks, worth=self._worth))
        total = sum(blank.weight for blank in blanks)
        earned = sum(blank.weight * (blank.score or 0) for blank in blanks)
        # What is marked later is neither earned nor lost here.
        undecided = sum(blank.weight for blank in blanks if blank.score is None)
        later = undecided if running.marked_later else 0
        self._settle_share(earned / total, (total - earned - later) / total)
        if (fault := self.unjudged()) and not (failing or running.marked_later):
            return Halt(Status.ERROR, say("problem.broken"), self._line, f"Misuse: {fault}")
        if self._require and not self.is_right():
            return Halt(Status.WRONG, say("blanks.required"), self._line)
        return None

    def _marked(self, position: int) -> MarkedBlank:
        asked, entry, found = (
            self.asked[position],
            self.entries[position],
            self.judgements[position],
        )
        return MarkedBlank(
            entry.text,
            entry.slip,
            found.score,
            self._running.render(found.message, self._line),
            found.notice,
            asked.label,
            asked.right,
            asked.weight,
            shown(asked, entry.text),
            shown(asked, asked.right),
            position in self.by_script,
        )


class _AtTerminal(_Group):
    def __init__(self, text: str, require: bool) -> None:
        terminal.close_part()
        # What was printed earlier cannot be searched here.
        unasked = [serial for serial in printed_blanks() if serial not in _asked_at_terminal]
        super().__init__(serials(text) or unasked)
        _asked_at_terminal.update(self.order)
        self._require = require
        print(self.text(text))
        texts = self._ask_each()
        self.receive(texts)
        while require and not self.is_right() and terminal.is_interactive():
            self._tell()
            for position, judgement in enumerate(self.judgements):
                if judgement.score not in (1, None):
                    texts[position] = self._ask(position)
            self.receive(texts)
        terminal.leave_open(self)
        if require and not self.is_right():
            terminal.close_part()

    def settle(self, *, failing: bool) -> None:
        self._tell()
        if fault := self.unjudged():  # only a note, since the problem may be one to mark later
            print(fault, file=sys.stderr)
        if self._require and not failing and not self.is_right():
            raise Exception(english(say("blanks.required")))

    def _ask_each(self) -> list[str]:
        first = self._typed(0)
        if first.startswith('["'):  # the whole group, as a saved file holds it
            return list(group.texts(self.field, first))
        return [self._ask(0, first), *map(self._ask, range(1, len(self.blanks)))]

    def _ask(self, position: int, typed: str | None = None) -> str:
        text = self._typed(position) if typed is None else typed
        while terminal.is_interactive() and (slip := self.blanks[position].entry(text).slip):
            print(english(slip))
            text = self._typed(position)
        return text

    def _typed(self, position: int) -> str:
        blank = self.blanks[position]
        return terminal.ask_lines(blank.field, f"[{position + 1}] {blank.label}".rstrip())

    def _tell(self) -> None:
        for position, (entry, found) in enumerate(zip(self.entries, self.judgements, strict=True)):
            said = (entry.slip, found.notice, found.message)
            print(f"[{position + 1}]", verdict_in_words(entry.text, found.score, *said))


_asked_at_terminal: set[int] = set()
# At the end there is no next part to hold back, and an error would only be noise.
atexit.register(terminal.close_part, failing=True)
