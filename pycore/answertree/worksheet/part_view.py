"""One field, as the page draws it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from answertree import fields
from answertree.fields import Field, Unreadable
from answertree.files import Draft, SavedProblem
from answertree.messages import MessageJson, say
from answertree.problem import Output, Prompt
from answertree.tree import MAX_SIBLINGS, Node
from answertree.worksheet.edits import question_of, suggestions
from answertree.worksheet.labels import distinct_labels
from answertree.worksheet.protocol import Attempt, PartView, Suggestion, Verdict
from answertree.worksheet.scores import percent

# Every keystroke redraws its problem, and nearly all of these come out as they did before.
_editable = lru_cache(maxsize=4096)(fields.editable)
_preview = lru_cache(maxsize=256)(fields.preview)

Labels = Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Ruling:
    """What the student is told about one answer."""

    verdict: Verdict
    goes_on: bool = False
    lost: float = 0.0
    reasons: tuple[Output, ...] = ()


def part_view(
    work: SavedProblem, prompts: tuple[Prompt, ...], depth: int, ruling: Ruling
) -> PartView:
    prompt, path = prompts[depth], work.tree.path
    field, above = prompt.field, path[:depth]
    answer = path[depth] if depth < len(path) else None
    siblings = work.tree.siblings(above)
    labels = distinct_labels(field, tuple(node.value for node in siblings))
    others = [node for node in siblings if node.value != answer]
    draft = work.drafts.get(above)
    resting = "" if answer is None else _editable(field, answer)
    text = resting if draft is None else draft.text
    out_of_sight = answer is None or ruling.verdict in ("wrong", "stopped")
    return {
        "place": {
            "above": list(above),
            "kind": field.kind.value,
            "parameters": list(field.parameters),
            "form": field.form,
            "line": prompt.line,
            "context": prompt.context,
            "digest": prompt.digest,
            "seed": str(work.seed),
        },
        "question": prompt.question.html,
        "kind": field.control.value,
        "group": None,
        "options": list(fields.options(field)),
        "text": text,
        "draft": draft is not None,
        "answered": answer is not None,
        "answer": None if answer is None else {"label": labels[answer], "text": resting},
        "slip": _slip(field, draft),
        "preview": _preview(field, text),
        "verdict": ruling.verdict,
        "passed": ruling.goes_on and draft is None,
        "lost": percent(min(ruling.lost, 1)),
        "reasons": [reason.html for reason in ruling.reasons],
        "several": fields.takes_several(field),
        # An arrow commits a draft first, which gives the answer a sibling.
        "can_step": bool(others) or (answer is not None and draft is not None),
        "position": next((at for at, node in enumerate(siblings, 1) if node.value == answer), 0),
        "attempts": [_attempt(labels, node) for node in others],
        "suggestions": [] if text else _suggestions(work, prompts, above),
        "kept": _kept(labels, others) if out_of_sight else None,
        "evicts": _evicts(labels, work.tree.next_evicted(above)),
    }


def _attempt(labels: Labels, node: Node) -> Attempt:
    return {"value": node.value, "label": labels[node.value], "below": len(node.below)}


def _slip(field: Field, draft: Draft | None) -> MessageJson | None:
    if draft is not None and draft.refused:
        if not draft.text:
            return say("worksheet.choose_one" if field.is_choice else "blanks.all_empty").as_json()
        try:
            fields.read(field, draft.text)
        except Unreadable as slip:
            return slip.message.as_json()
    return None


def _suggestions(
    work: SavedProblem, prompts: tuple[Prompt, ...], above: tuple[str, ...]
) -> list[Suggestion]:
    prompt = prompts[len(above)]
    field, field_above = prompt.field, prompts[max(len(above) - 1, 0)].field
    found = suggestions(work.tree, above, question_of(prompt))
    usable = [*islice((each for each in found if _fits(field, each.node.value)), 2 * MAX_SIBLINGS)]
    labels = distinct_labels(field, tuple(each.node.value for each in usable))
    return [
        {
            **_attempt(labels, each.node),
            "text": _editable(field, each.node.value),
            "under": None if each.under is None else _under(field_above, each.under.value, above),
        }
        for each in usable
    ]


def _under(field: Field, value: str, above: tuple[str, ...]) -> str:
    """Label the answer that a suggestion followed, by what tells it from the one that stands."""
    return distinct_labels(field, tuple(dict.fromkeys((value, *above[-1:]))))[value]


@lru_cache(maxsize=4096)
def _fits(field: Field, value: str) -> bool:
    """One line of a script may offer other choices, or want another shape, on another branch."""
    try:
        return bool(fields.read(field, value))
    except Unreadable:
        return False


def _kept(labels: Labels, others: list[Node]) -> Attempt | None:
    with_work = [node for node in others if node.resumed is not None]
    return _attempt(labels, max(with_work, key=lambda node: node.used)) if with_work else None


def _evicts(labels: Labels, node: Node | None) -> Attempt | None:
    if node is None or not node.children:
        return None
    return {**_attempt(labels, node), "below": node.descendants}
