"""The student's situation in words. It holds only what they have seen, and never a script."""

import html
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypedDict

from answertree import fields
from answertree.coach.erased import Erased
from answertree.coach.remarks import Remark
from answertree.files import SavedProblem
from answertree.messages import Message
from answertree.problem import Marks, Output, Prompt, Run, Status
from answertree.problem.blanks import described, verdict_in_words
from answertree.problem.judging import Mark, judged

Words = Callable[[Message], str]  # says a message as the student read it

# Small local models often have room for only 2,000 to 4,000 tokens.
_SECTION_LENGTH = 2_400
_ANSWER_LENGTH = 400
_REMARKS_KEPT = 5

_MARKS = {
    Mark.ACCEPTED: "accepted",
    Mark.PARTIAL: "less than full marks",
    Mark.MISSED: "no marks",
    Mark.REFUSED: "refused",
    Mark.SLIP: "could not be read",
}
# In order. What `details` folds away may never have been opened.
_MARKUP: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"<!--.*?(-->|\Z)|<(script|style|template|svg|details)\b.*?(</\2\s*>|\Z)", ""),
    (r'<span data-blank="([0-9]+)">', lambda blank: f"[{int(blank[1]) + 1}]"),
    (r'<span data-tex="([^"]*)"[^>]*>', r"$\1$"),
    (r'<(?:img|div)\b[^>]*?\b(?:alt|aria-label)="([^"]*)"[^>]*>', r"[\1]"),
    (r"<(br|/p|/div|/li|/tr|/pre|/h\d)\b[^>]*>", "\n"),
    (r"</t[dh]>", " "),
    (r"</?[a-z][^>]*>", ""),
)


class Section(TypedDict):
    title: str
    content: str


@dataclass(frozen=True, slots=True)
class Context:
    sections: tuple[Section, ...]

    @property
    def text(self) -> str:
        return "\n\n".join(f"## {each['title']}\n{each['content']}" for each in self.sections)


def build_context(
    work: SavedProblem,
    run: Run | None,
    erased: Iterable[Erased],
    said: Sequence[Remark],
    words: Words,
) -> Context:
    """`run` is that of the active path, and `erased` comes most recent first."""
    run = run or Run(Status.WAITING, 0.0)
    contents = {
        "Student's Current Work": _current_work(work, run, words) or "(no answer yet)",
        "Previously Erased Work (most recent first)": "\n".join(
            f"{number}. {_erased_work(each)}" for number, each in enumerate(erased, 1)
        ),
        "Original Problem": _questions(run.prompts) or "(not shown yet)",
        "What the Script Last Said": _last_said(run, words),
        "What the Coach Has Said Already": "\n".join(
            f"- {_remark(each, words)}" for each in said[-_REMARKS_KEPT:]
        ),
    }
    return Context(
        tuple(
            Section(title=title, content=_shortened(content, _SECTION_LENGTH))
            for title, content in contents.items()
            if content
        )
    )


def _current_work(work: SavedProblem, run: Run, words: Words) -> str:
    path = work.tree.path
    marks = judged(run, len(path))
    lines = []
    for depth, prompt in enumerate(run.prompts):
        if depth < len(path):
            mark = _MARKS[marks[depth]] if depth < len(marks) else "not judged"
            text = fields.editable(prompt.field, path[depth])
            lines.append(f"{_answer(depth, text)} ({mark})")
            lines += _blanks(run.marks_of(depth), words)
        draft = work.drafts.get(path[:depth])
        if draft and draft.text:
            lines.append(f"{_answer(depth, draft.text)} (still being typed)")
    return "\n".join(lines)


def _blanks(marks: Marks, words: Words) -> Iterator[str]:
    """Say how each blank was marked. Its right answer is not the student's to see."""
    for number, blank in enumerate(marks.blanks, 1):
        ours = blank.slip or blank.notice
        said = (words(ours) if ours else "", _as_seen(blank.message))
        verdict = verdict_in_words(blank.text, blank.score, *said)
        yield f"    [{number}] " + " ".join(verdict.split())


def _erased_work(erased: Erased) -> str:
    answers = (_answer(depth, text) for depth, text in enumerate(erased.texts, erased.depth))
    return "\n   ".join(answers)


def _answer(depth: int, text: str) -> str:
    # Indented, so that no line of an answer can pass for a section's title.
    lines = _shortened(text, _ANSWER_LENGTH).splitlines()
    return f"Answer {depth + 1}: " + "\n    ".join(lines)


def _questions(prompts: Sequence[Prompt]) -> str:
    lines = []
    for number, prompt in enumerate(prompts, 1):
        lines.append(f"Question {number}: {_as_seen(prompt.question)}")
        if options := fields.options(prompt.field):
            lines.append("Choices: " + "; ".join(options))
        lines += filter(None, (described(at, blank) for at, blank in enumerate(prompt.blanks)))
    return "\n".join(lines)


def _last_said(run: Run, words: Words) -> str:
    said = (_as_seen(run.closing), _as_seen(run.message), words(run.notice) if run.notice else "")
    reasons = (
        f"About answer {depth + 1}: {_as_seen(reason)}"
        for depth in range(len(run.prompts))
        for reason in run.marks_of(depth).messages
    )
    return "\n".join(filter(None, (*reasons, *said)))


def _remark(remark: Remark, words: Words) -> str:
    return f"{words(remark.message) if remark.message else ''} {remark.hint}".strip()


def _as_seen(output: Output) -> str:
    text = output.html
    for markup, replacement in _MARKUP:
        text = re.sub(markup, replacement, text, flags=re.DOTALL | re.IGNORECASE)
    return "\n".join(filter(None, map(str.strip, html.unescape(text).splitlines())))


def _shortened(text: str, length: int) -> str:
    """Cut from the middle: a problem's data come first, and the question in hand last."""
    return text if len(text) <= length else f"{text[: length // 2]} […] {text[-length // 2 :]}"
