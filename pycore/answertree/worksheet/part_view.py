"""One field, as the page draws it."""

from functools import lru_cache
from itertools import islice

from answertree import fields
from answertree.fields import Field, Kind, Unreadable
from answertree.files import Draft, SavedProblem
from answertree.messages import MessageJson
from answertree.problem import Prompt
from answertree.tree import MAX_SIBLINGS, Node
from answertree.worksheet.edits import draft_in, question_of, suggestions
from answertree.worksheet.protocol import Attempt, PartView, Suggestion, Verdict

# Every keystroke redraws its problem, and nearly all of these come out as they did before.
label = lru_cache(maxsize=4096)(fields.short)
_editable = lru_cache(maxsize=4096)(fields.editable)
_preview = lru_cache(maxsize=256)(fields.preview)


def part_view(
    work: SavedProblem, prompts: tuple[Prompt, ...], depth: int, verdict: Verdict
) -> PartView:
    prompt, path = prompts[depth], work.tree.path
    field, above = prompt.field, path[:depth]
    answer = path[depth] if depth < len(path) else None
    siblings = work.tree.siblings(above)
    others = [node for node in siblings if node.value != answer]
    draft = draft_in(work, above)
    if draft is not None:
        text = draft.text or ""
    else:
        text = "" if answer is None else _editable(field.kind, answer)
    out_of_sight = answer is None or verdict in ("wrong", "stopped")
    return {
        "place": {
            "above": list(above),
            "kind": field.kind.value,
            "parameters": list(field.parameters),
            "form": field.form,
            "line": prompt.line,
            "context": prompt.context,
            "digest": prompt.digest,
        },
        "question": prompt.question.html,
        "kind": field.control.value,
        "options": list(fields.options(field)),
        "text": text,
        "draft": draft is not None,
        "answered": answer is not None,
        "slip": _slip(field, draft),
        "preview": _preview(field, text),
        "verdict": verdict,
        "position": next((at for at, node in enumerate(siblings, 1) if node.value == answer), 0),
        "attempts": [_attempt(field.kind, node) for node in others],
        "suggestions": [] if text else _suggestions(work, prompts, above),
        "kept": _kept(field.kind, others) if out_of_sight else None,
        "evicts": _evicts(field.kind, work.tree.next_evicted(above)),
    }


def _attempt(kind: Kind, node: Node) -> Attempt:
    return {"value": node.value, "label": label(kind, node.value), "below": len(node.below)}


def _slip(field: Field, draft: Draft | None) -> MessageJson | None:
    if draft is not None and draft.refused:
        try:
            fields.read(field, draft.text or "")
        except Unreadable as slip:
            return slip.message.as_json()
    return None


def _suggestions(
    work: SavedProblem, prompts: tuple[Prompt, ...], above: tuple[str, ...]
) -> list[Suggestion]:
    prompt = prompts[len(above)]
    kind, kind_above = prompt.field.kind, prompts[max(len(above) - 1, 0)].field.kind
    found = suggestions(work.tree, above, question_of(prompt))
    usable = (each for each in found if _fits(prompt.field, each.node.value))
    return [
        {
            **_attempt(kind, each.node),
            "text": _editable(kind, each.node.value),
            "under": None if each.under is None else label(kind_above, each.under.value),
        }
        for each in islice(usable, 2 * MAX_SIBLINGS)
    ]


@lru_cache(maxsize=4096)
def _fits(field: Field, value: str) -> bool:
    """One line of a script may offer other choices, or want another shape, on another branch."""
    try:
        return bool(fields.read(field, value))
    except Unreadable:
        return False


def _kept(kind: Kind, others: list[Node]) -> Attempt | None:
    with_work = [node for node in others if node.resumed is not None]
    return _attempt(kind, max(with_work, key=lambda node: node.used)) if with_work else None


def _evicts(kind: Kind, node: Node | None) -> Attempt | None:
    if node is None or not node.children:
        return None
    return {**_attempt(kind, node), "below": node.descendants}
