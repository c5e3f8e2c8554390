"""A group of blanks, as the page draws it."""

import html
from collections.abc import Sequence
from functools import lru_cache

from answertree import fields
from answertree.fields import Unreadable, arranging, group
from answertree.fields.lookalikes import plain
from answertree.files import Problem, SavedProblem
from answertree.problem import AskedBlank, MarkedBlank, Prompt, Run
from answertree.problem.blanks import (
    filled,
    in_tables,
    shown,
    with_figures,
    with_punctuation,
    word_in,
)
from answertree.worksheet.edits import question_of, suggestions
from answertree.worksheet.group_protocol import (
    BlankView,
    Control,
    Earlier,
    GroupView,
    Outcome,
    Shape,
)
from answertree.worksheet.plot_view import figure_with, plot_view

_MOST_EARLIER = 4
_LONGEST_IN_A_MENU = 32
_CONTROLS: dict[str, Control] = {
    arranging.CHOICES: "ticks",
    arranging.ORDER: "order",
    arranging.MATCH: "match",
}

# A keystroke changes one blank, and the others come out as they did before.
_with_punctuation = lru_cache(maxsize=256)(with_punctuation)
_in_tables = lru_cache(maxsize=256)(in_tables)
_preview = lru_cache(maxsize=1024)(fields.preview)


def group_view(
    problem: Problem, work: SavedProblem, run: Run, depth: int, text: str
) -> GroupView | None:
    """`run` is the latest that asked the question: a blank keeps its mark while its text stays."""
    prompt, marked = run.prompts[depth], run.marks_of(depth).blanks
    if not prompt.blanks:
        return None
    texts = group.texts(prompt.field, text)
    unchanged = bool(text) and tuple(map(plain, texts)) == tuple(mark.text for mark in marked)
    tried = _tried(work, prompt, depth)
    views = []
    for position, (blank, own) in enumerate(zip(prompt.blanks, texts, strict=True)):
        view = _blank_view(blank, own, [each[position] for each in tried])
        view["in_table"] = position in _in_tables(prompt.question.html)
        mark = marked[position] if marked else None
        if mark and mark.text == plain(own) and (unchanged or (own and not mark.by_script)):
            _show_mark(view, mark, problem)
        views.append(view)
    right = sum(view["outcome"] == "right" for view in views)
    counted = unchanged and not problem.marked_later
    question = _with_punctuation(prompt.question.html)
    return {
        "question": question,
        "text": text,
        "blanks": views,
        "right": right if counted else None,
    }


def solved_groups(prompts: Sequence[Prompt]) -> str:
    """Return the HTML of each group among `prompts`, with the right answers in its blanks."""
    return "".join(_solved(each) for each in prompts if any(blank.right for blank in each.blanks))


def _solved(prompt: Prompt) -> str:
    figures = [figure_with(blank, blank.right) for blank in prompt.blanks]
    rights = [f"<u>{shown(blank, blank.right).html or '…'}</u>" for blank in prompt.blanks]
    return f"<div>{filled(with_figures(prompt.question.html, figures), rights)}</div>"


def _tried(work: SavedProblem, prompt: Prompt, depth: int) -> list[tuple[str, ...]]:
    found = suggestions(work.tree, work.tree.path[:depth], question_of(prompt))
    return [_texts(prompt.field, each.node.value) for each in found]


_texts = lru_cache(maxsize=1024)(group.texts)


def _blank_view(blank: AskedBlank, text: str, tried: Sequence[str]) -> BlankView:
    is_word = word_in(blank.words, plain(text)) is not None
    shown_text = (_usable(blank, text) or text) if blank.options else text
    others = [each for old in tried if (each := _usable(blank, old)) not in ("", plain(shown_text))]
    earlier: list[Earlier] = [
        {"text": each, "label": group.brief(each, 24)}
        for each in list(dict.fromkeys(others))[:_MOST_EARLIER]
    ]
    return {
        "shape": _shape(blank),
        "in_table": False,
        "text": shown_text,
        "preview": None if is_word else _preview(blank.field, text),
        "plot": plot_view(blank, text) if blank.figure else None,
        "outcome": "none",
        "notice": None,
        "message": "",
        "solution": "",
        "earlier": earlier,
    }


@lru_cache(maxsize=4096)
def _usable(blank: AskedBlank, text: str) -> str:
    """Return `text` as the blank's control would hold it; "" if the blank cannot read it."""
    if word := word_in(blank.words, text):
        return word
    try:
        value = fields.read(blank.field, text)
    except Unreadable:
        return ""
    return value if blank.options else text


def _show_mark(view: BlankView, mark: MarkedBlank, problem: Problem) -> None:
    if mark.slip:
        view["outcome"], view["notice"] = "slip", mark.slip.as_json()
    elif mark.score is not None and not problem.marked_later:
        view["outcome"] = _outcome(mark.score) if mark.text else "none"
        view["notice"] = mark.notice.as_json() if mark.notice else None
        view["message"] = mark.message.html
    if problem.released and not problem.marked_later and mark.score != 1:
        view["solution"] = mark.right_shown.html


def _outcome(score: float) -> Outcome:
    return "right" if score == 1 else "partial" if score else "wrong"


@lru_cache(maxsize=1024)
def _shape(blank: AskedBlank) -> Shape:
    record = fields.record_of(blank.field)
    left, names = arranging.sides(blank.field) if blank.options else ((), ())
    options = list(zip(names, blank.options[len(left) :], strict=True))
    lettered = any(
        html.unescape(markup) != name or len(name) > _LONGEST_IN_A_MENU for name, markup in options
    )
    control: Control
    if blank.options:
        control = _CONTROLS.get(blank.field.form, "radios" if lettered else "menu")
    else:
        control = "points" if blank.figure else "lines" if record.several_lines else "line"
    return {
        "control": control,
        "label": blank.label,
        "prose": blank.field.form == "text",
        "tall": blank.field.form == "steps",
        "signs": list(record.signs(blank.field)),
        "words": list(blank.words) if blank.options else [],
        "options": [{"name": name, "html": markup} for name, markup in options],
        "rows": [
            {"name": row, "html": markup, "lines": [row + arranging.ARROW + name for name in names]}
            for row, markup in zip(left, blank.options, strict=False)
        ],
        "lettered": lettered,
        "letters": [arranging.letter(position) for position in range(len(names))],
    }
